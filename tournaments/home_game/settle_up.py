"""The sheet of who pays whom at the end. The kitty stands for whatever is not a player's."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet, Sum
from django.utils.functional import cached_property

from tournaments.desk.commands.rebuys import Rebought
from tournaments.log.till import CHARGES
from tournaments.models import Account, Entry, Event, Sale
from tournaments.rules import settling
from tournaments.state import mystery, statements, totals
from tournaments.state.standings import Standings

KITTY = 0  # in place of a player's number
MOST_LISTED = 200  # entries, on the page
SETTLED_UP = "settled_up"


@dataclass(frozen=True, slots=True)
class Line:
    payer: Entry | None  # None for the kitty
    payee: Entry | None
    amount_minor: int
    event_id: int | None = None  # once it is paid

    @property
    def key(self) -> tuple[int, int]:
        return (
            self.payer.number if self.payer else KITTY,
            self.payee.number if self.payee else KITTY,
        )


@dataclass(frozen=True, slots=True)
class Result:
    """How one player did."""

    entry: Entry
    spent_minor: int
    won_minor: int

    @property
    def net_minor(self) -> int:
        return self.won_minor - self.spent_minor


@dataclass
class Sheet:
    standings: Standings

    @cached_property
    def is_ready(self) -> bool:
        """Until every prize and bounty is known, the lines would keep changing."""
        return mystery.all_given_out(self.standings)

    @cached_property
    def balances(self) -> Counter[int]:
        """By player's number. A satellite's seat is left to the cage, which gives the ticket."""
        held = Counter(
            {
                each.entry.number: each.cash_minor * (1 if each.balance_minor > 0 else -1)
                for each in self._statements
            }
        )
        held[KITTY] = -held.total()
        return held

    @cached_property
    def paid(self) -> list[Line]:
        events = self.standings.tournament.events.filter(kind=SETTLED_UP, undone_by=None)
        return [
            Line(
                self._entries.get(data["payer"]),
                self._entries.get(data["payee"]),
                data["amount_minor"],
                pk,
            )
            for pk, data in events.order_by("sequence").values_list("pk", "data")
        ]

    @cached_property
    def due(self) -> list[Line]:
        if not self.is_ready:
            return []
        made = [settling.Transfer(*each.key, each.amount_minor) for each in self.paid]
        return [
            Line(self._players.get(payer), self._players.get(payee), amount)
            for payer, payee, amount in settling.still_due(self.balances, made)
        ]

    @property
    def lines(self) -> list[Line]:
        """Paid or not, in an order that a tick does not change."""
        return sorted(self.due + self.paid, key=lambda each: each.key[::-1])

    @property
    def has_kitty(self) -> bool:
        return any(KITTY in each.key for each in self.due)

    def lines_of(self, entry: Entry) -> list[Line]:
        return [each for each in self.lines if entry.number in each.key]

    @property
    def is_too_long(self) -> bool:
        return self.standings.entries > MOST_LISTED

    @cached_property
    def nights(self) -> list[Result]:
        """The biggest winner first."""
        sales = self.standings.tournament.ledger.filter(kind__in=Sale.values)
        sales = sales.exclude(event__in=self._counted_rebuys)
        moved = sales.values_list("entry__number", "source", "target").annotate(Sum("amount_minor"))
        own = (each for each in moved.order_by() if Account.PLAYER in each[1:3])
        spent: Counter[int] = totals.gains(CHARGES, own)
        won = {s.entry.number: s.prize_minor + s.bounties_minor for s in self._statements}
        found = [
            Result(entry, spent[number], won.get(number, 0))
            for number, entry in self._players.items()
            if not entry.void or spent[number]
        ]
        return sorted(found, key=lambda each: (-each.net_minor, each.entry.number))

    @property
    def counted_rebuys_minor(self) -> int:
        """Paid for at once, by nobody knows whom."""
        return sum(
            data["price_minor"] for data in self._counted_rebuys.values_list("data", flat=True)
        )

    @property
    def _counted_rebuys(self) -> QuerySet[Event]:
        return self.standings.tournament.events.filter(
            kind=Rebought.kind, data__counted=True, undone_by=None
        )

    @cached_property
    def _statements(self) -> list[statements.Statement]:
        return statements.statements(self.standings)

    @cached_property
    def _entries(self) -> dict[int, Entry]:
        return {
            each.pk: each for each in self.standings.tournament.entries.with_seats().current_last()
        }

    @cached_property
    def _players(self) -> dict[int, Entry]:
        return {each.number: each for each in self._entries.values()}
