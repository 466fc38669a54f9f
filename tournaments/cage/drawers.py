"""What each cashier's drawer should contain, by method of payment, and what was counted in it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import datetime

from accounts.actors import names_of
from tournaments.models import Account, Method, Tournament
from tournaments.models.money import DRAWER_CLOSED
from tournaments.state import totals

Key = tuple[str, str]  # cashier and method


@dataclass(frozen=True, slots=True)
class Count:
    """One count of one method of payment in a drawer."""

    at: datetime
    by: str
    method: Method
    taken_minor: int  # taken less paid out, since the previous count
    expected_minor: int
    counted_minor: int
    closed: bool = False  # the money was handed in after this count, leaving the drawer empty

    @property
    def difference_minor(self) -> int:
        return self.counted_minor - self.expected_minor


@dataclass(frozen=True, slots=True)
class Takings:
    """One cashier's money by one method of payment."""

    cashier: str  # an actor's ref
    name: str
    method: Method
    expected_minor: int  # taken less paid out, with any float, since the drawer was last closed
    counts: list[Count]  # the earliest first

    @property
    def last_count(self) -> Count | None:
        """The latest count, unless the drawer has been closed since."""
        return _last_open_count(self.counts)

    @property
    def since_minor(self) -> int:
        """Taken less paid out since the last count."""
        return self.expected_minor - (self.last_count.expected_minor if self.last_count else 0)

    @property
    def counted_minor(self) -> int | None:
        """What the last count found. None if there is no count, or money has moved since."""
        return self.last_count.counted_minor if self.last_count and not self.since_minor else None

    @property
    def likely_minor(self) -> int:
        """What the next count should find, given any over or short at the last one."""
        return self.since_minor + (self.last_count.counted_minor if self.last_count else 0)

    @property
    def paid_out(self) -> bool:
        """Whether more went out by card or transfer than came in.

        The cashier then counts the excess, and types it as a positive amount.
        """
        return self.expected_minor < 0 and self.method is not Method.CASH

    @property
    def needs_counting(self) -> bool:
        """An empty drawer needs no count, unless it has an earlier one that is now out of date.

        Otherwise an over or short that the earlier count found would be lost.
        """
        return self.counted_minor is None and bool(self.expected_minor or self.last_count)

    @property
    def difference_minor(self) -> int:
        return 0 if self.counted_minor is None else self.counted_minor - self.expected_minor

    @property
    def to_sign_off(self) -> list[int]:
        """The overs and shorts to sign off: those at each closing, and the latest count's."""
        closed_with = [count.difference_minor for count in self.counts if count.closed]
        return [difference for difference in (*closed_with, self.difference_minor) if difference]


@dataclass(frozen=True, slots=True)
class Drawer:
    """One cashier's takings by every method."""

    takings: list[Takings]

    @property
    def counts(self) -> list[Count]:
        """The latest first."""
        counts = (count for takings in self.takings for count in takings.counts[::-1])
        return sorted(counts, key=lambda count: count.at, reverse=True)

    @property
    def counted(self) -> list[Takings]:
        return [takings for takings in self.takings if takings.counted_minor is not None]

    @property
    def counted_cash_minor(self) -> int:
        return sum(t.counted_minor or 0 for t in self.takings if t.method == Method.CASH)

    @property
    def can_close(self) -> bool:
        return bool(self.counted) and not any(t.needs_counting for t in self.takings)

    @property
    def is_closed(self) -> bool:
        in_use = any(takings.expected_minor or takings.last_count for takings in self.takings)
        return bool(self.counts) and not in_use


def expected_in(tournament: Tournament, cashier: str) -> dict[Method, int]:
    """What a cashier's drawer should contain, by each method that has anything. Makes no query."""
    expected = _expected(tournament)
    return {method: amount for method in Method if (amount := expected[cashier, method])}


def all_takings(tournament: Tournament) -> list[Takings]:
    """The takings of every drawer that has been used, ordered by cashier and then by method."""
    expected, counts = _expected(tournament), _counts(tournament)
    if tournament.finalised_at:
        # Show the drawers as they were signed off, though late prizes may have been paid since.
        last = {key: _last_open_count(history) for key, history in counts.items()}
        expected = Counter({key: count.expected_minor for key, count in last.items() if count})
    used = sorted({*expected, *counts}, key=lambda key: (key[0], Method.values.index(key[1])))
    names = names_of({cashier for cashier, _method in used})
    return [
        Takings(
            cashier,
            names[cashier],
            Method(method),
            expected[cashier, method],
            counts[cashier, method],
        )
        for cashier, method in used
    ]


def _expected(tournament: Tournament) -> Counter[Key]:
    expected: Counter[Key] = Counter()
    for flow in totals.flows(tournament):
        if flow.method:
            taken = flow.amount_minor if flow.source == Account.TILL else -flow.amount_minor
            expected[flow.cashier, flow.method] += taken
    return expected


def _counts(tournament: Tournament) -> dict[Key, list[Count]]:
    counts: dict[Key, list[Count]] = defaultdict(list)
    close_outs = tournament.close_outs.filter(event__undone_by=None)
    for row in close_outs.select_related("event__user", "event__link").order_by("id"):
        history, event = counts[row.cashier, row.method], row.event
        if event.kind == DRAWER_CLOSED:  # a closing's row only repeats the last count
            history[-1] = replace(history[-1], closed=True)
            continue
        previous = _last_open_count(history)
        history.append(
            Count(
                at=event.at,
                by=event.actor_name,
                method=Method(row.method),
                taken_minor=row.expected_minor - (previous.expected_minor if previous else 0),
                expected_minor=row.expected_minor,
                counted_minor=row.counted_minor,
            )
        )
    return counts


def _last_open_count(counts: list[Count]) -> Count | None:
    return counts[-1] if counts and not counts[-1].closed else None
