"""What each cashier should hold, by method of payment, beside what they counted."""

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
    at: datetime
    by: str
    method: Method
    taken_minor: int  # since the count before it, less what was paid out
    expected_minor: int
    counted_minor: int
    closed: bool = False  # it was handed in, and the drawer began again from nothing

    @property
    def difference_minor(self) -> int:
        return self.counted_minor - self.expected_minor


@dataclass(frozen=True, slots=True)
class Takings:
    cashier: str  # an actor's ref
    name: str
    method: Method
    expected_minor: int  # taken less paid out, with any float, since it was last closed
    counts: list[Count]  # the earliest first

    @property
    def last_count(self) -> Count | None:
        """Since it was last closed."""
        return _still_open(self.counts)

    @property
    def since_minor(self) -> int:
        """Taken less paid out since it was last counted."""
        return self.expected_minor - (self.last_count.expected_minor if self.last_count else 0)

    @property
    def counted_minor(self) -> int | None:
        """None until it is counted, and again once it has been used."""
        return self.last_count.counted_minor if self.last_count and not self.since_minor else None

    @property
    def likely_minor(self) -> int:
        """What the next count finds, if nothing more has gone astray or turned up."""
        return self.since_minor + (self.last_count.counted_minor if self.last_count else 0)

    @property
    def paid_out(self) -> bool:
        """More went out by card or transfer than came in, so what is counted is that excess."""
        return self.expected_minor < 0 and self.method is not Method.CASH

    @property
    def needs_counting(self) -> bool:
        """An empty one need not be, unless that would drop what an earlier count found."""
        return self.counted_minor is None and bool(self.expected_minor or self.last_count)

    @property
    def difference_minor(self) -> int:
        return 0 if self.counted_minor is None else self.counted_minor - self.expected_minor

    @property
    def to_sign_off(self) -> list[int]:
        """Each over or short that stands: those that it was closed with, and the present one."""
        closed_with = [each.difference_minor for each in self.counts if each.closed]
        return [each for each in (*closed_with, self.difference_minor) if each]


@dataclass(frozen=True, slots=True)
class Drawer:
    """One cashier's takings by every method."""

    takings: list[Takings]

    @property
    def counts(self) -> list[Count]:
        """The latest first."""
        found = (count for each in self.takings for count in each.counts[::-1])
        return sorted(found, key=lambda count: count.at, reverse=True)

    @property
    def counted(self) -> list[Takings]:
        return [each for each in self.takings if each.counted_minor is not None]

    @property
    def counted_cash_minor(self) -> int:
        return sum(each.counted_minor or 0 for each in self.takings if each.method == Method.CASH)

    @property
    def can_close(self) -> bool:
        return bool(self.counted) and not any(each.needs_counting for each in self.takings)

    @property
    def is_closed(self) -> bool:
        in_use = any(each.expected_minor or each.last_count for each in self.takings)
        return bool(self.counts) and not in_use


def held(tournament: Tournament, cashier: str) -> dict[Method, int]:
    """What one drawer should hold, by each method that has anything. It costs no query."""
    expected = _expected(tournament)
    return {method: amount for method in Method if (amount := expected[cashier, method])}


def of(tournament: Tournament) -> list[Takings]:
    expected, counts = _expected(tournament), _counts(tournament)
    if tournament.finalised_at:  # as signed off, though late prizes may have been paid since
        last = {key: _still_open(own) for key, own in counts.items()}
        expected = Counter({key: each.expected_minor for key, each in last.items() if each})
    used = sorted({*expected, *counts}, key=lambda key: (key[0], Method.values.index(key[1])))
    names = names_of({cashier for cashier, _method in used})
    return [
        Takings(who, names[who], Method(method), expected[who, method], counts[who, method])
        for who, method in used
    ]


def _expected(tournament: Tournament) -> Counter[Key]:
    expected: Counter[Key] = Counter()
    for each in totals.flows(tournament):
        if each.method:
            taken = each.amount_minor if each.source == Account.TILL else -each.amount_minor
            expected[each.cashier, each.method] += taken
    return expected


def _counts(tournament: Tournament) -> dict[Key, list[Count]]:
    found: dict[Key, list[Count]] = defaultdict(list)
    standing = tournament.close_outs.filter(event__undone_by=None)
    for row in standing.select_related("event__user", "event__link").order_by("id"):
        own, event = found[row.cashier, row.method], row.event
        if event.kind == DRAWER_CLOSED:  # its row repeats the count that it was closed with
            own[-1] = replace(own[-1], closed=True)
            continue
        before = _still_open(own)
        own.append(
            Count(
                at=event.at,
                by=event.actor_name,
                method=Method(row.method),
                taken_minor=row.expected_minor - (before.expected_minor if before else 0),
                expected_minor=row.expected_minor,
                counted_minor=row.counted_minor,
            )
        )
    return found


def _still_open(counts: list[Count]) -> Count | None:
    return counts[-1] if counts and not counts[-1].closed else None
