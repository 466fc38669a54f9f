"""The books as worksheets, to download as a CSV file each or as one workbook."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal

from django.http import HttpResponse

from accounts.actors import names_of
from common import downloads, money
from common.failures import Missing
from engine.translation import gettext as _
from spreadsheets import export
from tournaments.busts import press_sheet, results_file
from tournaments.cage import drawers
from tournaments.models import Account
from tournaments.state import listings, statements
from tournaments.state.standings import Standings

Rows = Iterator[Sequence[object]]
WORKBOOK = "books.xlsx"


def download(standings: Standings, name: str) -> HttpResponse:
    filename = f"{standings.tournament.slug}-{name}"
    if name == WORKBOOK:
        worksheets = {title.capitalize(): rows(standings) for title, rows in WORKSHEETS.items()}
        return downloads.attachment(export.as_xlsx(worksheets), filename)
    if name.endswith(".csv") and (rows := WORKSHEETS.get(name.removesuffix(".csv"))):
        content = export.as_csv(rows(standings), standings.tournament.locale)
        return downloads.attachment(content, filename)
    names = ", ".join([*(f"{title}.csv" for title in WORKSHEETS), WORKBOOK])
    raise Missing(_("There is no such export. They are: {names}.").format(names=names))


def _amount(standings: Standings, minor: int) -> Decimal:
    return money.major(minor, standings.tournament.currency)


def _local(standings: Standings, moment: datetime) -> datetime:
    return moment.astimezone(standings.tournament.zone).replace(tzinfo=None, microsecond=0)


def _accounts(standings: Standings) -> Rows:
    withholds = bool(standings.balances[Account.WITHHELD])
    yield [
        _("Place"),
        _("Name"),
        _("Prize"),
        _("Bounties"),
        _("Still owed"),
        _("Still owing"),
        _("To hand over"),
        *[_("Withheld")] * withholds,
    ]
    for statement in statements.statements(standings):
        amounts = (
            statement.prize_minor,
            statement.bounties_minor,
            max(0, statement.balance_minor),
            max(0, -statement.balance_minor),
        )
        place = statement.finish.place if statement.finish else ""
        yield [
            place,
            statement.entry.name,
            *(_amount(standings, minor) for minor in amounts),
            ", ".join(statement.goods),
            *[_amount(standings, statement.withheld_minor)] * withholds,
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
    for receipt in listings.receipts(standings.tournament).order_by("number").iterator(2000):
        yield [
            receipt.number,
            _local(standings, receipt.event.at),
            receipt.entry.name if receipt.entry else "",
            ", ".join(what for what, _amount in receipt.items),
            _amount(standings, receipt.taken_minor),
            receipt.get_method_display(),
            _amount(standings, receipt.ticket_minor),
            receipt.event.actor_name,
            _("Void") if receipt.event.is_undone else "",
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
    for takings in drawers.all_takings(standings.tournament):
        counted = (
            ()
            if takings.counted_minor is None
            else (takings.counted_minor, takings.difference_minor)
        )
        yield [
            takings.name,
            str(takings.method.label),
            *(_amount(standings, minor) for minor in (takings.expected_minor, *counted)),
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
    counts = [
        (takings.name, count)
        for takings in drawers.all_takings(standings.tournament)
        for count in takings.counts
    ]
    for name, count in sorted(counts, key=lambda pair: pair[1].at):
        amounts = (
            count.taken_minor,
            count.expected_minor,
            count.counted_minor,
            count.difference_minor,
        )
        yield [
            _local(standings, count.at),
            name,
            str(count.method.label),
            *(_amount(standings, minor) for minor in amounts),
            count.by,
            _("Closed") if count.closed else "",
        ]


WORKSHEETS: dict[str, Callable[[Standings], Rows]] = {
    "accounts": _accounts,
    "results": results_file.result_rows,
    "receipts": _receipts,
    "ledger": _ledger,
    "drawers": _drawers,
    "counts": _counts,
    "press": press_sheet.rows,
}
