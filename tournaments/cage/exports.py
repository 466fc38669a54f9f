"""The books as sheets, for a CSV file each or one workbook."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal

from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.actors import names_of
from common import downloads, money
from common.failures import Missing
from spreadsheets import export
from tournaments.busts import results_file
from tournaments.cage import drawers
from tournaments.state import listings, statements
from tournaments.state.standings import Standings

Rows = Iterator[Sequence[object]]
WORKBOOK = "books.xlsx"


def download(standings: Standings, name: str) -> HttpResponse:
    filename = f"{standings.tournament.slug}-{name}"
    if name == WORKBOOK:
        sheets = {title.capitalize(): rows(standings) for title, rows in SHEETS.items()}
        return downloads.attachment(export.as_xlsx(sheets), filename)
    if name.endswith(".csv") and (rows := SHEETS.get(name.removesuffix(".csv"))):
        return downloads.attachment(export.as_csv(rows(standings)), filename)
    names = ", ".join([*(f"{each}.csv" for each in SHEETS), WORKBOOK])
    raise Missing(_("There is no such export. They are: {names}.").format(names=names))


def _amount(standings: Standings, minor: int) -> Decimal:
    return money.major(minor, standings.tournament.currency)


def _local(standings: Standings, moment: datetime) -> datetime:
    return moment.astimezone(standings.tournament.zone).replace(tzinfo=None, microsecond=0)


def _accounts(standings: Standings) -> Rows:
    yield [
        _("Place"),
        _("Name"),
        _("Prize"),
        _("Bounties"),
        _("Still owed"),
        _("Still owing"),
        _("To hand over"),
    ]
    for each in statements.statements(standings):
        amounts = (
            each.prize_minor,
            each.bounties_minor,
            max(0, each.balance_minor),
            max(0, -each.balance_minor),
        )
        place = each.finish.place if each.finish else ""
        yield [
            place,
            each.entry.name,
            *(_amount(standings, minor) for minor in amounts),
            ", ".join(each.goods),
        ]


def _receipts(standings: Standings) -> Rows:
    yield [
        _("Receipt"),
        _("Time"),
        _("Name"),
        _("For"),
        _("Taken"),
        _("Method"),
        _("By ticket"),
        _("Cashier"),
        _("Void"),
    ]
    for each in listings.receipts(standings.tournament).order_by("number").iterator(2000):
        yield [
            each.number,
            _local(standings, each.event.at),
            each.entry.name if each.entry else "",
            ", ".join(what for what, _amount in each.items),
            _amount(standings, each.taken_minor),
            each.get_method_display(),
            _amount(standings, each.ticket_minor),
            each.event.actor_name,
            _("Void") if each.event.is_undone else "",
        ]


def _ledger(standings: Standings) -> Rows:
    yield [
        _("Event"),
        _("Time"),
        _("Name"),
        _("For"),
        _("From"),
        _("To"),
        _("Amount"),
        _("Method"),
        _("Drawer"),
        _("Reversal"),
    ]
    rows = standings.tournament.ledger.select_related("event", "entry__player").defer("event__data")
    cashiers = names_of(set(rows.exclude(cashier="").values_list("cashier", flat=True)))
    for row in rows.order_by("id").iterator(2000):
        yield [
            row.event.sequence,
            _local(standings, row.event.at),
            row.entry.name if row.entry else "",
            row.get_kind_display(),
            *(str(account.label) for account in row.route),
            _amount(standings, row.amount_minor),
            row.get_method_display(),
            cashiers.get(row.cashier, ""),
            _("Reversal") if row.reverses_id else "",
        ]


def _drawers(standings: Standings) -> Rows:
    yield [_("Cashier"), _("Method"), _("Expected"), _("Counted"), _("Over or short")]
    for each in drawers.of(standings.tournament):
        counted = () if each.counted_minor is None else (each.counted_minor, each.difference_minor)
        yield [
            each.name,
            str(each.method.label),
            *(_amount(standings, minor) for minor in (each.expected_minor, *counted)),
        ]


def _counts(standings: Standings) -> Rows:
    yield [
        _("Time"),
        _("Cashier"),
        _("Method"),
        _("Taken since the last count"),
        _("Expected"),
        _("Counted"),
        _("Over or short"),
        _("Counted by"),
        _("Closed"),
    ]
    found = [(own.name, each) for own in drawers.of(standings.tournament) for each in own.counts]
    for name, each in sorted(found, key=lambda pair: pair[1].at):
        amounts = (each.taken_minor, each.expected_minor, each.counted_minor, each.difference_minor)
        yield [
            _local(standings, each.at),
            name,
            str(each.method.label),
            *(_amount(standings, minor) for minor in amounts),
            each.by,
            _("Closed") if each.closed else "",
        ]


SHEETS: dict[str, Callable[[Standings], Rows]] = {
    "accounts": _accounts,
    "results": results_file.result_rows,
    "receipts": _receipts,
    "ledger": _ledger,
    "drawers": _drawers,
    "counts": _counts,
}
