"""What a game's name says. The clock runs any game, and the engine plays only Hold'em."""

import re

from engine.stakes import Betting

_BETTING = {
    Betting.NO_LIMIT: re.compile(r"\b(?:no[ _-]?limit|nl(?:he?|o|\d)?)\b"),
    Betting.POT_LIMIT: re.compile(r"\b(?:pot[ _-]?limit|pl(?:he?|o\d?)?)\b"),
    Betting.FIXED_LIMIT: re.compile(
        r"\b(?:fixed[ _-]?limit|f?lhe|flo?8?|(?<!no.)(?<!pot.)limit(?= (?:texas|hold|omaha)))\b"
    ),
}
_USUALLY_LIMIT = re.compile(r"\b(?:razz|stud|badugi|triple draw)\b")
_OF_HOLDEM = re.compile(
    r"\b(?:texas|hold.?\s?em|poker|(?:no|pot|fixed)[ _-]?limit|limit|[nfp]l(?:he?)?|lhe|he)\b|\W"
)


def is_holdem(name: str) -> bool:
    """Whether the name says only Hold'em and its betting, which “Short Deck Hold'em” does not."""
    return not _OF_HOLDEM.sub("", name.casefold())


def bettings_named(text: str) -> list[Betting]:
    text = text.casefold()
    named = [betting for betting, pattern in _BETTING.items() if pattern.search(text)]
    return named or [Betting.FIXED_LIMIT] * bool(_USUALLY_LIMIT.search(text))


def without_betting(text: str) -> str:
    """Lower-case text, with “|” in place of the words that name a kind of betting."""
    for pattern in _BETTING.values():
        text = pattern.sub("|", text)
    return text
