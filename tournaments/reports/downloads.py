"""A report as CSV files and as a workbook, and its events' results for the press."""

from collections.abc import Iterator, Sequence

from django.http import HttpResponse
from django.utils.translation import gettext_lazy

from common import downloads, money
from common.failures import Missing
from common.transactions import reading
from engine.translation import gettext as _
from spreadsheets import export
from tournaments.busts import press_sheet
from tournaments.reports.report import EventLine, Report, Total
from tournaments.state import lookups
from tournaments.state.standings import Standings

Rows = Iterator[Sequence[object]]
WORKBOOK = "summary.xlsx"
LABELS = {
    "entries": gettext_lazy("Entries"),
    "players": gettext_lazy("Different players"),
    "re_entries": gettext_lazy("Re-entries"),
    "rebuys": gettext_lazy("Rebuys"),
    "add_ons": gettext_lazy("Add-ons"),
    "prize_pool_minor": gettext_lazy("Prize pool"),
    "bounties_minor": gettext_lazy("Bounties"),
    "fees_minor": gettext_lazy("Fees"),
    "staff_minor": gettext_lazy("Dealer fees"),
    "league_minor": gettext_lazy("League fund"),
    "added_minor": gettext_lazy("Added by the house"),
    "overlay_minor": gettext_lazy("Overlay"),
    "withheld_minor": gettext_lazy("Withheld"),
    "unpaid_minor": gettext_lazy("Unpaid prizes"),
    "owing_minor": gettext_lazy("Owed by players"),
    "over_or_short_minor": gettext_lazy("Over or short"),
}


def download(report: Report, name: str) -> HttpResponse:
    if name == WORKBOOK:
        sheets = {_("Totals"): _totals, _("Events"): _events, _("Cashiers"): _cashiers}
        content = export.as_xlsx({title: rows(report) for title, rows in sheets.items()})
    elif name in FILES:
        locale = report.totals[0].locale if report.totals else "en_US"
        with reading():
            content = export.as_csv(FILES[name](report), locale)
    else:
        names = ", ".join([*FILES, WORKBOOK])
        raise Missing(_("There is no such export. They are: {names}.").format(names=names))
    return downloads.attachment(content, f"report-{name}")


def _figures(line: EventLine | Total) -> Iterator[object]:
    for name in LABELS:
        value = getattr(line, name)
        yield money.major(value, line.currency) if name.endswith("_minor") else value


def _totals(report: Report) -> Rows:
    yield [_("Currency"), _("Events"), *map(str, LABELS.values())]
    for total in report.totals:
        yield [total.currency, total.events, *_figures(total)]


def _events(report: Report) -> Rows:
    statuses = {"unfinished": _("Not finished"), "finished": _("Finished"), "final": _("Final")}
    yield [_("Date"), _("Event"), _("Status"), _("Currency"), *map(str, LABELS.values())]
    for line in report.events:
        yield [line.date, line.name, statuses[line.status], line.currency, *_figures(line)]


def _cashiers(report: Report) -> Rows:
    yield [_("Cashier"), _("Currency"), _("Events"), _("Over"), _("Short")]
    for total in report.totals:
        for line in total.cashiers:
            amounts = (money.major(n, total.currency) for n in (line.over_minor, line.short_minor))
            yield [line.name, total.currency, line.events, *amounts]


def _press(report: Report) -> Rows:
    """An unlisted event is not for the press."""
    yield press_sheet.headings()
    for line in report.events:
        if line.status != "unfinished" and (tournament := lookups.find(line.slug)).public:
            yield from press_sheet.places(Standings(tournament).for_the_public())


FILES = {
    "summary.csv": _events,
    "totals.csv": _totals,
    "cashiers.csv": _cashiers,
    "press.csv": _press,
}
