"""Working out who pays whom at the end of a home game.

The kitty is the other side of any money that does not pass between two players.
"""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet, Sum
from django.utils.functional import cached_property

from tournaments.desk.commands.rebuys import Rebought
from tournaments.log.till import CHARGES
from tournaments.models import Account, Entry, Event, Sale
from tournaments.rules import debts
from tournaments.state import mystery, statements, totals
from tournaments.state.standings import Standings

KITTY = 0  # stands for the kitty where a player's number goes
MOST_LISTED = 200  # with more entries than this, the page leaves out the players' results
SETTLED_UP = "settled_up"  # the kind of the event that records a transfer


@dataclass(frozen=True, slots=True)
class Line:
    """One transfer, due or paid."""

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
    """What one player spent and won."""

    entry: Entry
    spent_minor: int
    won_minor: int

    @property
    def net_minor(self) -> int:
        return self.won_minor - self.spent_minor


@dataclass
class SettleUp:
    """The transfers that square everyone's account, and each player's result."""

    standings: Standings

    @cached_property
    def is_ready(self) -> bool:
        """Whether every prize and bounty is known. Until then the transfers would keep changing."""
        return mystery.all_given_out(self.standings)

    @cached_property
    def balances(self) -> Counter[int]:
        """What each player is owed, by number. A satellite's seat is left for the cage to pay."""
        balances = Counter(
            {
                s.entry.number: s.cash_minor * (1 if s.balance_minor > 0 else -1)
                for s in self._statements
            }
        )
        balances[KITTY] = -balances.total()
        return balances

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
        made = [debts.Transfer(*line.key, line.amount_minor) for line in self.paid]
        return [
            Line(self._players.get(payer), self._players.get(payee), amount)
            for payer, payee, amount in debts.still_due(self.balances, made)
        ]

    @property
    def lines(self) -> list[Line]:
        """Every transfer, paid or not, in an order that marking one as paid does not change."""
        return sorted(self.due + self.paid, key=lambda line: line.key[::-1])

    @property
    def has_kitty(self) -> bool:
        return any(KITTY in line.key for line in self.due)

    def lines_of(self, entry: Entry) -> list[Line]:
        return [line for line in self.lines if entry.number in line.key]

    @property
    def is_too_long(self) -> bool:
        return self.standings.entries > MOST_LISTED

    @cached_property
    def results(self) -> list[Result]:
        """Each player's result, the biggest winner first."""
        sales = self.standings.tournament.ledger.filter(kind__in=Sale.values)
        sales = sales.exclude(event__in=self._counted_rebuys)
        moved = sales.values_list("entry__number", "source", "target").annotate(Sum("amount_minor"))
        by_players = (row for row in moved.order_by() if Account.PLAYER in row[1:3])
        spent: Counter[int] = totals.gains(CHARGES, by_players)
        won = {s.entry.number: s.prize_minor + s.bounties_minor for s in self._statements}
        results = [
            Result(entry, spent[number], won.get(number, 0))
            for number, entry in self._players.items()
            if not entry.void or spent[number]
        ]
        return sorted(results, key=lambda result: (-result.net_minor, result.entry.number))

    @property
    def counted_rebuys_minor(self) -> int:
        """The total of the head-count rebuys, which were paid at once and are booked to nobody."""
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
        entries = self.standings.tournament.entries.with_seats().current_last()
        return {entry.pk: entry for entry in entries}

    @cached_property
    def _players(self) -> dict[int, Entry]:
        """Each player's current entry, by number."""
        return {entry.number: entry for entry in self._entries.values()}
