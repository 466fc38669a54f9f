"""Mixed Hold'em: which betting structure the next hand is played in."""

from dataclasses import dataclass, replace
from enum import StrEnum

from engine.refusal import Invalid
from engine.stakes import Betting, Stakes
from engine.translation import gettext as _


class Switch(StrEnum):
    LEVEL = "level"  # each level names its game, so there is no Rotation
    HANDS = "hands"
    ORBIT = "orbit"  # as many hands as were dealt in when the game began


@dataclass(frozen=True, slots=True)
class Game:
    betting: Betting
    blinds_times: int = 1  # fixed-limit is usually played at higher blinds than the level's

    def stakes(self, level: Stakes) -> Stakes:
        """This game's stakes during a level with these blinds and ante."""
        return Stakes(
            small_blind=level.small_blind * self.blinds_times,
            big_blind=level.big_blind * self.blinds_times,
            ante=level.ante,
            ante_kind=level.ante_kind,
            betting=self.betting,
        )


@dataclass(frozen=True, slots=True)
class Spell:
    """Where one hand falls in a rotation: which game it is, and how long that game has to run."""

    game: int  # an index into the rotation's games
    hands_left: int  # not counting this hand


@dataclass(frozen=True, slots=True)
class Rotation:
    games: tuple[Game, ...]
    switch: Switch
    hands: int = 8  # of each game, when switching by hands

    def __post_init__(self) -> None:
        if not self.games or self.hands < 1:
            raise Invalid(_("A rotation needs at least one game, and at least one hand of each."))

    def next_spell(self, last: Spell | None, players: int) -> Spell:
        """The spell of the next hand. The game changes only between hands (TDA 2026 rule 25-A)."""
        if last and last.hands_left and last.game < len(self.games):
            return replace(last, hands_left=last.hands_left - 1)
        length = self.hands if self.switch is Switch.HANDS else players
        return Spell((last.game + 1) % len(self.games) if last else 0, length - 1)
