"""The blinds, ante and betting structure, and the house rules."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from engine.refusal import Invalid
from engine.translation import gettext as _

MAX_CHIPS = 10**12


class Betting(StrEnum):
    NO_LIMIT = "no_limit"
    POT_LIMIT = "pot_limit"
    FIXED_LIMIT = "fixed_limit"


class AnteKind(StrEnum):
    BIG_BLIND = "big_blind"
    EVERY_PLAYER = "every_player"
    BUTTON = "button"  # a hand's `Setup.ante_seat` must then be the button


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3


BOARD_SIZE = (0, 3, 4, 5)  # by street


@dataclass(frozen=True, slots=True)
class Stakes:
    small_blind: int
    big_blind: int
    ante: int = 0
    ante_kind: AnteKind = AnteKind.BIG_BLIND
    betting: Betting = Betting.NO_LIMIT
    min_bet: int | None = None  # the small bet in fixed-limit; one big blind unless given
    big_bet: int | None = None  # fixed-limit only; two small bets unless given

    def __post_init__(self) -> None:
        if not 0 <= self.small_blind <= self.big_blind or self.big_blind < 1:
            raise Invalid(_("The big blind must be at least 1, and no less than the small blind."))
        if self.ante < 0:
            raise Invalid(_("The ante cannot be negative."))
        if any(bet is not None and bet < 1 for bet in (self.min_bet, self.big_bet)):
            raise Invalid(_("The size of a bet must be at least 1."))

    def bet_size(self, street: Street) -> int:
        """The least bet on this street, which in fixed-limit is the only one."""
        small = self.min_bet or self.big_blind
        if street > 1 and self.betting is Betting.FIXED_LIMIT:  # the turn and the river
            return self.big_bet or 2 * small
        return small


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The rules that differ between card rooms. The defaults are the TDA's, where it has a rule."""

    bet_cap: int = 4  # the most bets and raises on one street in fixed-limit
    ante_first: bool = False  # for a big blind who cannot cover both blind and ante (RP-11)
    antes_in_pot_limit: bool = False  # whether antes count towards the pot before the flop
    rank_busts_after_ante: bool = True  # rule 22; the WSOP ranks by the stack before the ante
    smallest_chip: int = 1
    straddles: bool = False
    run_it_twice: bool = False

    def __post_init__(self) -> None:
        if self.bet_cap < 1:
            raise Invalid(_("The cap must allow at least one bet."))
        if self.smallest_chip < 1:
            raise Invalid(_("The smallest chip must be worth at least 1."))


TDA = HouseRules()
WSOP = HouseRules(bet_cap=5, rank_busts_after_ante=False)
HOME_GAME = HouseRules(straddles=True, run_it_twice=True)
