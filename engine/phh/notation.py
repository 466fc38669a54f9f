"""PHH's one-line actions, such as "p3 cbr 600".

PHH has no words for what the floor does, or for a second board. Those are written as commentary,
which other programs pass over: "# shuffleup kill p3".
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from engine import cards
from engine.actions import (
    Action,
    Award,
    Call,
    Correct,
    DealBoard,
    EnterHole,
    Fold,
    Forfeit,
    Kill,
    LetStand,
    Muck,
    RaiseTo,
    RunItTwice,
    Show,
    Void,
)
from engine.cards import Cards
from engine.refusal import Invalid
from engine.setup import MOST_PLAYERS
from engine.translation import gettext as _

OURS = "# shuffleup"
_SEATS = {f"p{seat}": seat for seat in range(1, MOST_PLAYERS + 1)}
_DEALT_TO = {f"d dh {player} ": seat for player, seat in _SEATS.items()}
_HOLES = {"".join(hole): hole for hole in product((*cards.DECK, cards.UNKNOWN), repeat=2)}
_CHIPS = re.compile(r"([0-9]{1,19})(?:\.0*)?")


@lru_cache(maxsize=16_384)  # a file repeats the same few thousand lines
def parse(line: str) -> Action | None:
    """The action on this line, or None for commentary and empty lines."""
    action, _mark, comment = line.partition("#")
    match action.split():
        case []:
            return _parse_extension(comment.split())
        case ["d", "dh", player, dealt]:
            return EnterHole(_seat(player), cards.parse(dealt))
        case ["d", "db", dealt]:
            return DealBoard(cards.parse(dealt))
        case [player, "f"]:
            return Fold(_seat(player))
        case [player, "cc"]:
            return Call(_seat(player))
        case [player, "cbr", to]:
            return RaiseTo(_seat(player), _chips(to))
        case [player, "sm"]:
            return Muck(_seat(player))
        case [player, "sm", "-"]:
            return Show(_seat(player))
        case [player, "sm", shown]:
            return Show(_seat(player), cards.parse(shown))
        case ["d", "dh", _, _, _] | ["d", "db", _, _, *_] | [_, "sm", _, _]:
            raise Invalid(_("Write the cards together, with no spaces, as in AsKd."))
    raise Invalid(
        _("This is not a Hold'em action. Those are `d dh`, `d db`, `f`, `cc`, `cbr N` and `sm`.")
    )


def leading_holes(lines: Sequence[str]) -> dict[int, Cards]:
    """The hole cards by seat, from the lines that usually open a hand: p1's, then p2's, and so on.

    These lines are a third of a file and seldom repeat, so they bypass the cache of `parse`.
    """
    holes = {}
    for seat, line in enumerate(lines, 1):
        if _DEALT_TO.get(line[:-4]) != seat or line[-4:] not in _HOLES:
            break
        holes[seat] = _HOLES[line[-4:]]
    return holes


def _parse_extension(words: list[str]) -> Action | None:
    """The action in a "# shuffleup" comment, or None for any other comment."""
    match words:
        case ["shuffleup", "kill", player]:
            return Kill(_seat(player))
        case ["shuffleup", "forfeit", player, to]:
            return Forfeit(_seat(player), _chips(to))
        case ["shuffleup", "let-stand", player, to]:
            return LetStand(_seat(player), _chips(to))
        case ["shuffleup", "correct", player, other, chips]:
            return Correct(_seat(player), _seat(other), _chips(chips))
        case ["shuffleup", "void"]:
            return Void()
        case ["shuffleup", "award", *players]:
            return Award(tuple(map(_seat, players)))
        case ["shuffleup", "run-it-twice"]:
            return RunItTwice()
    return None


def _seat(word: str) -> int:
    if word not in _SEATS:
        raise Invalid(_("A player is written as p1, p2 and so on, up to p10."))
    return _SEATS[word]


def _chips(word: str) -> int:
    if match := _CHIPS.fullmatch(word):
        return int(match[1])
    raise Invalid(_("The amount must be a whole number of chips, with no separators."))
