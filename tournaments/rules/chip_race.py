"""Racing off a small chip at one table (TDA 2026 rule 26)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import lcm
from random import Random

from engine import cards
from engine.cards import DECK, Cards
from engine.refusal import Invalid
from engine.translation import gettext as _
from tournaments.rules.structure import ORDINARY_SET, Structure, in_force, row_name, smallest_chip

LEAST_SHOWN = 6


@dataclass(frozen=True, slots=True)
class Race:
    chip: int  # the value that is taken out of play
    to_chip: int
    odd: Mapping[int, int]  # chips left over after changing up, by seat
    round_up: bool = False  # if False, only half a chip or more is rounded up

    def __post_init__(self) -> None:
        if not 0 < self.chip < self.to_chip:
            raise Invalid(_("The new chip must be worth more than the one that goes."))
        if over := [seat for seat, count in self.odd.items() if count > self.most_odd]:
            message = _("Seat {seat} can change more chips up first: at most {most} are left over.")
            raise Invalid(message.format(seat=over[0], most=self.most_odd))
        if sum(self.odd.values()) > len(DECK):
            raise Invalid(_("That is more odd chips than there are cards in a deck."))

    @property
    def most_odd(self) -> int:
        """The most chips that a player can have left over after changing up."""
        return lcm(self.chip, self.to_chip) // self.chip - 1

    @property
    def racing(self) -> list[int]:
        """The seats that have an odd chip."""
        return sorted(seat for seat, count in self.odd.items() if count)

    @property
    def value(self) -> int:
        return self.chip * sum(self.odd.values())

    @property
    def chips_to_award(self) -> int:
        """How many new chips the race gives out. Nobody wins more than one."""
        whole, over = divmod(self.value, self.to_chip)
        extra = over > 0 if self.round_up else 2 * over >= self.to_chip
        return min(whole + extra, len(self.racing))

    def deal(self, rng: Random) -> dict[int, Cards]:
        """A card for each odd chip, from seat 1, finishing each player before the next."""
        deck = iter(cards.shuffled(rng))
        return {seat: tuple(next(deck) for _chip in range(self.odd[seat])) for seat in self.racing}

    def winners(self, dealt: Mapping[int, Cards]) -> list[int]:
        """The seats with the highest single cards. Suits break ties: spades, hearts, diamonds,
        clubs.
        """
        by_card = sorted(dealt, key=lambda seat: -max(map(DECK.index, dealt[seat])))
        return by_card[: self.chips_to_award]

    def changes(
        self, winners: Collection[int], nothing_else: Collection[int] = ()
    ) -> dict[int, int]:
        """How much each seat's stack changes.

        `nothing_else` are the seats whose whole stack is in the race. Such a seat gets a chip even
        if it loses, since nobody can be raced out.
        """
        if not_racing := sorted({*winners, *nothing_else} - set(self.racing)):
            raise Invalid(_("Seat {seat} has no odd chip in the race.").format(seat=not_racing[0]))
        if len(set(winners)) != self.chips_to_award:
            message = _("The race awards {due}, one to a player, but {named} won.")
            raise Invalid(message.format(due=self.chips_to_award, named=len(set(winners))))
        paid = {*winners, *nothing_else}
        return {
            seat: self.to_chip * (seat in paid) - self.chip * self.odd[seat] for seat in self.racing
        }


def denominations(chosen: Sequence[int], levels: Structure, position: int) -> list[int]:
    """The chips in play at this row: those `chosen` for the tournament, or else an ordinary set."""
    removed = {chip for level in levels[:position] for chip in level.colour_up}
    if left := sorted(set(chosen) - removed):
        return left
    smallest, big_blind = smallest_chip(levels, position), in_force(levels, position).opening_bet
    usable = [chip for chip in ORDINARY_SET if chip >= smallest]
    return usable[: max(LEAST_SHOWN, sum(chip <= 10 * big_blind for chip in usable))]


def due(levels: Structure, position: int) -> list[int]:
    """The chips that this row, or the one before it, colours up."""
    return [
        chip for level in levels[max(0, position - 1) : position + 1] for chip in level.colour_up
    ]


def still_needed(chip: int, to_chip: int, levels: Structure, position: int) -> str:
    """A warning that names the first level, from this row on, that `to_chip` cannot pay, or ""."""
    for row, level in enumerate(levels[position:], position):
        if any(amount % to_chip for amount in level.stakes):
            message = _("{level} ({small:,} / {big:,}) still needs the {chip:,} chips.")
            small, big = level.headline
            return message.format(level=row_name(levels, row), small=small, big=big, chip=chip)
    return ""
