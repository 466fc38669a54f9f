"""Everything that is fixed before the first card."""

from dataclasses import dataclass

from engine.positions import Positions
from engine.refusal import Invalid
from engine.stakes import TDA, AnteKind, HouseRules, Stakes
from engine.translation import gettext as _

MOST_PLAYERS = 10
_SEATS = frozenset(range(1, MOST_PLAYERS + 1))


@dataclass(frozen=True, slots=True)
class Straddle:
    seat: int
    chips: int


@dataclass(frozen=True, slots=True)
class Setup:
    stakes: Stakes
    seats: tuple[int, ...]  # the seats that are dealt in
    stacks: tuple[int, ...]  # in the order of `seats`
    positions: Positions
    rules: HouseRules = TDA
    straddles: tuple[Straddle, ...] = ()  # in the order posted
    ante_seat: int | None = None  # who antes for the table, if not the big blind
    # Only two players are left in the tournament, which lifts the fixed-limit cap (rule 50).
    last_two: bool = False
    in_the_money: bool = False  # changes how busts on one hand are ranked (rule 22)

    def __post_init__(self) -> None:
        if not 2 <= len(self.seats) <= MOST_PLAYERS:
            raise Invalid(
                _("A hand takes 2 to 10 players, not {count}.").format(count=len(self.seats))
            )
        if not len(set(self.seats)) == len(self.seats) == len(self.stacks):
            raise Invalid(_("Each player needs a seat of their own and one stack."))
        if not _SEATS.issuperset(self.seats):
            raise Invalid(_("Seats are numbered from 1 to 10."))
        if min(self.stacks) < 1:
            seat = self.seats[self.stacks.index(min(self.stacks))]
            raise Invalid(_("Seat {seat} has no chips to be dealt in with.").format(seat=seat))
        blinds = (self.positions.small_blind, self.positions.big_blind)
        if blinds[0] == blinds[1]:
            raise Invalid(_("One player cannot post both blinds."))
        for poster in (*blinds, self.ante_seat):
            if poster is not None and poster not in self.seats:
                raise Invalid(_("Seat {seat} must be dealt in to post.").format(seat=poster))
        by_button = self.stakes.ante and self.stakes.ante_kind is AnteKind.BUTTON
        if by_button and self.ante_seat != self.positions.button:
            raise Invalid(_("A button ante is posted from the button’s seat."))
        if self.straddles:
            self._check_straddles()

    def stack_of(self, seat: int) -> int:
        return self.stacks[self.seats.index(seat)]

    def _check_straddles(self) -> None:
        if not self.rules.straddles:
            raise Invalid(_("This game does not allow straddles."))
        free = set(self.seats) - {self.positions.small_blind, self.positions.big_blind}
        price = self.stakes.big_blind
        for straddle in self.straddles:
            if straddle.seat not in free:
                raise Invalid(_("Only a player who has posted no other blind can straddle."))
            if straddle.chips < 2 * price:
                raise Invalid(_("The least straddle is {chips}.").format(chips=2 * price))
            free.remove(straddle.seat)
            price = straddle.chips
