"""What a night comes to when nobody makes a slip. It shares no code with the product."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

BUY_IN, FEE, BOUNTY, STACK = 10_000, 1000, 6400, 10_000
REBUY, REBUY_BOUNTY, ADD_ON, ADD_ON_CHIPS = 8000, 3300, 4000, 15_000
PERCENTAGES = (50, 30, 20)


@dataclass(eq=False)
class Entry:
    id: int
    name: str
    flight: int
    head: int = 0
    won: int = 0
    rebuys: int = 0
    knockouts_rebought: int = 0
    is_in: bool = True
    has_played: bool = False
    has_add_on: bool = False
    count: int | None = None
    chips_given: int = STACK
    winners: list = field(default_factory=list)


def split(amount, ways):
    return [amount // ways + (n < amount % ways) for n in range(ways)]


class Model:
    def __init__(self, terms):
        self.terms, self.kind = terms, terms.get("bounty_kind")
        self.entries = []
        self.out = []  # tied groups, the worst first
        self.pool = self.chips = self.loose_bounties = 0
        self.charged = Counter()
        self.envelopes = {}  # by the entry that each was drawn for
        self.deal = {}
        self.left_to_play_for = 0
        self.disqualified = set()

    @property
    def left(self):
        return [entry for entry in self.entries if entry.is_in]

    def enter(self, entry_id, name, flight):
        self.entries.append(entry := Entry(entry_id, name, flight))
        self._sell(entry, BUY_IN, BOUNTY, STACK, FEE)
        return entry

    def _sell(self, entry, pool, bounty, chips, fee=0):
        bounty *= bool(self.kind)
        self.pool, self.chips = self.pool + pool, self.chips + chips
        self.charged[entry.name] += pool + bounty + fee
        if self.kind == "mystery":
            self.loose_bounties += bounty
        else:
            entry.head += bounty

    def rebuy(self, entry):
        entry.rebuys, entry.has_played = entry.rebuys + 1, True
        self._sell(entry, REBUY, REBUY_BOUNTY, STACK)

    def add_on(self, entry):
        entry.has_add_on = entry.has_played = True
        self._sell(entry, ADD_ON, 0, ADD_ON_CHIPS)

    def never_came(self, entry):
        self.entries.remove(entry)
        self.pool, self.chips = self.pool - BUY_IN, self.chips - entry.chips_given
        self.charged[entry.name] -= BUY_IN + FEE + BOUNTY * bool(self.kind)
        self.loose_bounties -= BOUNTY * (self.kind == "mystery")

    def penalty(self, entry, chips):
        self.chips -= chips
        entry.chips_given -= chips
        entry.count = entry.count and entry.count - chips

    def lose_stack(self, entry, winners):
        bounty, entry.head, entry.has_played = entry.head, 0, True
        if not winners:
            self.loose_bounties += bounty
        for winner, share in zip(winners, split(bounty, len(winners) or 1), strict=False):
            paid = share // 2 if self.kind == "progressive" else share
            winner.won, winner.head = winner.won + paid, winner.head + share - paid
            winner.has_played = True

    def lose_stack_and_rebuy(self, entry, winners):
        self.lose_stack(entry, winners)
        entry.knockouts_rebought, entry.count = entry.knockouts_rebought + 1, None
        self.rebuy(entry)

    def go_out(self, groups):
        """Tied groups, the worst first, each of entries with their winners."""
        for tied in groups:
            for entry, winners in tied:
                self.lose_stack(entry, winners)
                entry.is_in, entry.winners = False, list(winners)
            self.out.append([entry for entry, _winners in tied])

    def give_up(self, entry, heir):
        heir.head, entry.head, heir.has_played = heir.head + entry.head, 0, True
        self.go_out([[(entry, [])]])

    def merge_flights(self, bags):
        """Each bust ranks by the share of its own flight that it outlasted."""
        sizes, gone, keys = Counter(entry.flight for entry in self.entries), Counter(), []
        for tied in self.out:
            gone[flight := tied[0].flight] += len(tied)
            keys.append((Fraction(gone[flight], sizes[flight]), flight))
        self.out = [self.out[keys.index(key)] for key in sorted(keys)]
        best = {}
        for entry in sorted(self.left, key=lambda entry: (-bags[entry], entry.id)):
            best.setdefault(entry.name, entry)
        for entry in sorted(self.left, key=bags.get):
            if best[entry.name] is not entry:
                self.give_up(entry, best[entry.name])
        self.chips = sum(bags[entry] for entry in self.left)
        for entry in self.left:
            entry.count = bags[entry]

    @property
    def prizes(self):
        pool = max(self.pool, self.terms.get("guarantee_minor", 0))
        if seat := self.terms.get("seat_minor"):
            return [seat] * (pool // seat) + [pool % seat]
        refund = [BUY_IN] * self.terms["bubble_refund"]
        return [(pool - sum(refund)) * percent // 100 for percent in PERCENTAGES] + refund

    @property
    def survivors(self):
        """How many are left at the finish, if there is no deal."""
        return len(self.prizes) - 1 if "seat_minor" in self.terms else 1

    def place_of(self, entry):
        gone = 0
        for tied in self.out:
            gone += len(tied)
            if entry in tied:
                return len(self.entries) - gone + 1
        return None

    def finishes(self):
        """By entry: the place, the prize and the bounties won, at the finish."""
        by_chips = sorted(self.left, key=lambda entry: entry.count or 0)
        last = [[entry] for entry in by_chips] if self.deal else [self.left]
        found, worst = {}, len(self.entries)
        bounties = self._bounties()
        for tied in self.out + last:
            place = worst - len(tied) + 1
            shares = split(sum(self.prizes[place - 1 : worst]), len(tied))
            for entry, share in zip(sorted(tied, key=lambda e: e.id), shares, strict=True):
                if entry in self.deal:
                    share = self.deal[entry] + self.left_to_play_for * (place == 1)
                found[entry] = (place, share, bounties[entry])
            worst -= len(tied)
        return found

    def _bounties(self):
        won, loose = Counter({entry: entry.won for entry in self.entries}), self.loose_bounties
        due = self.terms.get("mystery_from", 0) - len(self.left)
        for tied in reversed(self.out):
            tied = sorted(tied, key=lambda entry: entry.id)
            drawn = [self.envelopes.get(entry.id, 0) for entry in tied]
            if due < len(tied):  # the stage begins inside this tie, or after it
                drawn = split(sum([each for each in drawn if each][: max(0, due)]), len(tied))
            due -= len(tied)
            for entry, amount in zip(tied, drawn, strict=True):
                for winner, share in zip(
                    entry.winners, split(amount, len(entry.winners) or 1), strict=False
                ):
                    won[winner], loose = won[winner] + share, loose - share
        left = sorted(self.left, key=lambda entry: -entry.count if self.deal else entry.id)
        for entry, share in zip(left, split(loose, len(left)), strict=True):
            won[entry] += entry.head + share
        return won
