"""What follows from the stored facts: head count, pool, prizes and places."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, Q, QuerySet, Sum
from django.utils.functional import cached_property

from tables import world
from tournaments.models import Account, ChipRow, Entry, LedgerRow, Sale, Tournament
from tournaments.rules import payouts, places
from tournaments.rules.places import Finish


def balances(rows: QuerySet[LedgerRow]) -> Counter[str]:
    totals: Counter[str] = Counter()
    flows = rows.values_list("source", "target").annotate(Sum("amount_minor")).order_by()
    for source, target, amount in flows:
        totals[source] -= amount
        totals[target] += amount
    return totals


def cash_taken(balances: Counter[str]) -> int:
    """The till's balance with the sign turned; LedgerRow says why."""
    return -balances[Account.TILL]


def chips_by_entry(rows: QuerySet[ChipRow]) -> Counter[int]:
    return Counter(dict(rows.values_list("entry").annotate(Sum("amount")).order_by()))


def head_count(tournament: Tournament) -> tuple[int, int]:
    """Entries, and players left."""
    counts = tournament.entries.standing().aggregate(
        entries=Count("id"), left=Count("id", filter=Q(bust_order=None))
    )
    return counts["entries"], counts["left"]


def bought(entry: Entry, kind: Sale) -> int:
    return entry.chip_ledger.filter(kind=kind, reverses=None, reversal=None).count()


@dataclass
class Standings:
    """Each figure is read once, when first asked for."""

    tournament: Tournament
    now: datetime = field(default_factory=world.now)

    @cached_property
    def _head_count(self) -> tuple[int, int]:
        return head_count(self.tournament)

    @property
    def entries(self) -> int:
        return self._head_count[0]

    @property
    def players_left(self) -> int:
        return self._head_count[1]

    @cached_property
    def balances(self) -> Counter[str]:
        return balances(self.tournament.ledger.all())

    @property
    def pool_minor(self) -> int:
        return self.balances[Account.POOL]

    @cached_property
    def chips_in_play(self) -> int:
        return self.tournament.chip_ledger.aggregate(total=Sum("amount"))["total"] or 0

    @cached_property
    def extras(self) -> Counter[str]:
        """How many rebuys and add-ons stand."""
        sold = self.tournament.chip_ledger.filter(
            kind__in=[Sale.REBUY, Sale.ADD_ON], reverses=None, reversal=None, entry__void=False
        )
        return Counter(dict(sold.values_list("kind").annotate(Count("id")).order_by()))

    @cached_property
    def prizes(self) -> list[int]:
        event = self.tournament
        if event.final_prizes is not None:
            return list(event.final_prizes)
        return payouts.prizes(
            event.payout_plan, self.entries, self.pool_minor, event.buy_in_minor, event.payout_unit
        )

    @cached_property
    def finishes(self) -> dict[int, Finish]:
        """By entry id. The winner is among them once the tournament has finished."""
        entries = self.tournament.entries
        busts = [(order or 0, pk) for order, pk in entries.out().values_list("bust_order", "id")]
        if self.winner:
            last = max(busts, default=(0, 0))[0]
            busts.append((last + 1, self.winner.pk))
        return places.finishes(busts, self.entries, self.prizes)

    @cached_property
    def has_winner(self) -> bool:
        windows = self.tournament.flight.windows_at(self.now)
        return self.players_left == 1 and not windows.registration

    @cached_property
    def winner(self) -> Entry | None:
        return self.tournament.entries.still_in().get() if self.has_winner else None

    @cached_property
    def counted(self) -> int:
        """What the latest chip counts of the players left add up to."""
        found = self.tournament.entries.still_in().aggregate(chips=Sum("stint__occupant__stack"))
        return found["chips"] or 0

    @property
    def surplus(self) -> int:
        """Counted chips beyond those issued. A shortfall means little: every bust leaves one."""
        return max(0, self.counted - self.chips_in_play)
