"""What the words in a structure file say: breaks, colour-ups, closings and the game."""

import re
from dataclasses import dataclass, field

from engine.stakes import AnteKind, Betting
from spreadsheets.amounts import AMOUNT, chips
from spreadsheets.rows import fold
from tournaments.setup.files.lengths import CLOCK, LENGTH

BIG_BLIND_ANTE = r"\b(?:(?:bb|big[ -]?blind|button)[ -]?antes?|bba)\b"

_BREAK = re.compile(
    r"\b(?:(?:(?:dinner|lunch) )?break|dinner|lunch|interval|intermission|\w*pause|pausa|pauze"
    r"|descanso|intervalo|перерыв)(?![a-z])"
)
# “Registration closes at the first break” and “a break every hour” speak of breaks elsewhere.
_BREAK_ELSEWHERE = re.compile(
    r"\b(?:at|until|till|after|before|during|of|through|no) (?:the )?(?:first |second |\d\w\w )?"
    r"(?:dinner )?break\b|\bbreak (?:after )?(?:every|each)\b"
)
_CHIP = rf"(?:t?\$|t)?{AMOUNT}(?: 000\b)*+(?!{CLOCK}|:\d)"
_CHIPS = rf"{_CHIP}(?:['’]?s\b)?(?:(?: ?[,&+/] ?|,? and )(?:the )?{_CHIP}(?:['’]?s\b)?)*"
_COLOUR_UP = re.compile(
    rf"(?:\b(?P<before>{_CHIP})(?:['’]?s| chips?) (?:are )?)?"
    r"\b(?:colou?r(?:ed)?[ -]?ups?|chip[ -]?(?:race|up)|raced?[ -]off|remov(?:e|ed|al of))\b"
    rf"(?:(?:[ :(-]|the\b|all\b|of\b|chips\b){{0,8}}(?P<after>{_CHIPS}))?"
    rf"(?: chips?)?(?: (?:to|into|for) {_CHIPS})?"
)
_ENDS = r"(?:ends?|ended|clos(?:es?|ed|ing)|over|last|final|until|through|no more)"
_REGISTRATION = r"(?:(?:late[ -]?)?reg(?:istration)?|late entry|entries|re-?entry|re-?entries)"
_BETWEEN = r"\b[^.,;|]{0,30}?\b"
_FLAGS = {
    "end_of_day": re.compile(
        r"\bend of (?:the )?(?:days?|play|flights?)\b(?: \d\w?\b)?|\bday \w{1,2} ends\b"
        r"|\bbag (?:and|&) tag\b|\btagesende\b|\bfin d[eu] (?:la )?(?:jour|journee|dia)\b"
    ),
    "ends_registration": re.compile(
        rf"\b{_REGISTRATION}{_BETWEEN}{_ENDS}\b|\b{_ENDS}{_BETWEEN}{_REGISTRATION}\b"
    ),
    "ends_rebuys": re.compile(
        rf"\bre-?buys?{_BETWEEN}{_ENDS}\b|\b{_ENDS}{_BETWEEN}re-?buys?\b",
    ),
}
_AT_TIME = re.compile(r"\b(?:at|after|until|till|for) (?:the )?(?:[\d|]|first |one |an hour)")
_PAUSE_AFTER = re.compile(r"\b(?:pause after|clock (?:stops|pauses)|(?:stop|pause) the clock)\b")
_AT_LEVEL = re.compile(
    r"\b(?:(?P<start>start of|beginning of|before)|after|end of|through|until|at|with) "
    r"(?:the )?(?:level|lvl|round) (?P<number>\d{1,3})\b"
)
_BETTING = {
    Betting.NO_LIMIT: re.compile(r"\b(?:no[ _-]?limit|nl(?:he?|o)?)\b"),
    Betting.POT_LIMIT: re.compile(r"\b(?:pot[ _-]?limit|pl(?:he?|o\d?)?)\b"),
    Betting.FIXED_LIMIT: re.compile(
        r"\b(?:fixed[ _-]?limit|f?lhe|flo?8?|razz|stud"
        r"|(?<!no.)(?<!pot.)limit(?= (?:texas|hold|omaha)))\b"
    ),
}
_BARE_LIMIT = re.compile(r"\blimit\b")
_ANTE_KINDS = {
    AnteKind.BIG_BLIND: re.compile(rf"(?<!no ){BIG_BLIND_ANTE}"),
    AnteKind.EVERY_PLAYER: re.compile(
        r"\b(?:(?:every|each|per|all)[ _]players?|everyone|(?:traditional|classic)(?= ante))\b"
    ),
}


@dataclass(slots=True)
class Remarks:
    is_break: bool = False
    colour_up: tuple[int, ...] | None = None  # empty where the chips are not named
    flags: set[str] = field(default_factory=set)  # the names of a Level's fields
    level: int | None = None  # the level that the remarks follow, if the words name one
    elsewhere: bool = False  # the words are about some other place in the structure
    lengths: list[str] = field(default_factory=list)
    rest: str = ""  # the folded text, with “|” in place of the words that were understood

    @property
    def marks_a_row(self) -> bool:
        """Whether there is a flag or a colour-up to set on a level or a break."""
        return bool(self.flags) or self.colour_up is not None


def read_remarks(text: str) -> Remarks:
    remarks, text = Remarks(), fold(text)
    remarks.lengths = re.findall(LENGTH, text)
    text = re.sub(LENGTH, "|", text)
    for match in _COLOUR_UP.finditer(text):
        named = re.findall(rf"{AMOUNT}(?: 000\b)*", match["after"] or match["before"] or "")
        remarks.colour_up = (*(remarks.colour_up or ()), *filter(None, map(chips, named)))
    text = _COLOUR_UP.sub("|", text)
    text, stops = _PAUSE_AFTER.subn("|", text)
    remarks.flags = {flag for flag, pattern in _FLAGS.items() if pattern.search(text)}
    remarks.flags |= {"pause_after"} if stops else set()
    at_time = bool(remarks.flags and _AT_TIME.search(text))
    if at_level := _AT_LEVEL.search(text):
        remarks.level = int(at_level["number"]) - bool(at_level["start"])
        text = _AT_LEVEL.sub("|", text)
    text, elsewhere = _BREAK_ELSEWHERE.subn("|", text)
    text, breaks = _BREAK.subn("|", text)
    remarks.is_break, remarks.elsewhere = bool(breaks), bool(elsewhere or at_time) and not breaks
    for pattern in _FLAGS.values():
        # A closing can enclose the blinds, as in “last level 200/400 for rebuys”.
        text = pattern.sub(lambda words: words[0] if "/" in words[0] else "|", text)
    remarks.rest = text
    return remarks


def betting_in(text: str, *, on_a_level: bool) -> Betting | None:
    """The one kind of betting named. In a title, “limit” alone may be about the field's size."""
    text = fold(text)
    named = [betting for betting, pattern in _BETTING.items() if pattern.search(text)]
    if not named and on_a_level and _BARE_LIMIT.search(text):
        return Betting.FIXED_LIMIT
    return named[0] if len(named) == 1 else None


def ante_kind_in(text: str) -> AnteKind | None:
    text = fold(text)
    named = [kind for kind, pattern in _ANTE_KINDS.items() if pattern.search(text)]
    return named[0] if len(named) == 1 else None


def without_game(text: str) -> str:
    for pattern in (*_BETTING.values(), _BARE_LIMIT, _ANTE_KINDS[AnteKind.EVERY_PLAYER]):
        text = pattern.sub("|", text)
    return text
