"""What each cashier should hold, by method of payment, beside what they counted."""

from collections import Counter
from dataclasses import dataclass

from accounts.actors import names_of
from tournaments import totals
from tournaments.models import Account, Method, Posting, Tournament


@dataclass(frozen=True, slots=True)
class Takings:
    cashier: str  # an actor's ref
    name: str
    method: Method
    expected_minor: int  # taken less paid out, with any float
    counted_minor: int | None  # None until it is counted, and again once it has been used
    was_counted: bool = False

    @property
    def paid_out(self) -> bool:
        """More went out by card or transfer than came in, so what is counted is that excess."""
        return self.expected_minor < 0 and self.method is not Method.CASH

    @property
    def needs_counting(self) -> bool:
        """An empty one need not be, unless that would drop what an earlier count found."""
        return self.counted_minor is None and (bool(self.expected_minor) or self.was_counted)

    @property
    def difference_minor(self) -> int:
        return 0 if self.counted_minor is None else self.counted_minor - self.expected_minor


def of(tournament: Tournament) -> list[Takings]:
    expected: Counter[tuple[str, str]] = Counter()
    for each in totals.flows(tournament):
        if each.method and each.kind != Posting.OVER_OR_SHORT:
            taken = each.amount_minor if each.source == Account.TILL else -each.amount_minor
            expected[each.cashier, each.method] += taken
    standing = tournament.close_outs.filter(event__undone_by=None).order_by("id")
    counts = {(each.cashier, each.method): each for each in standing}
    if tournament.finalised_at:  # as signed off, though late prizes may have been paid since
        expected = Counter({key: each.expected_minor for key, each in counts.items()})
    used = sorted({*expected, *counts}, key=lambda key: (key[0], Method.values.index(key[1])))
    names, found = names_of({cashier for cashier, _method in used}), []
    for key in used:
        count = counts.get(key)
        counted = count.counted_minor if count and count.expected_minor == expected[key] else None
        who, method = key
        found.append(Takings(who, names[who], Method(method), expected[key], counted, bool(count)))
    return found
