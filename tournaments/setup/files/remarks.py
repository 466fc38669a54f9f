"""What the words in a structure file say: breaks, colour-ups, closings and the game."""

import re
from dataclasses import dataclass, field

from engine.stakes import AnteKind, Betting
from spreadsheets.amounts import AMOUNT, chips
from spreadsheets.rows import fold
from tournaments.rules import games
from tournaments.setup.files.lengths import CLOCK, LENGTH

BIG_BLIND_ANTE = r"\b(?:(?:bb|big[ -]?blind|button|btn)[ -]?antes?|bba)\b"  # or the button's

_BREAK = re.compile(
    r"\b(?:(?:(?:dinner|lunch) )?break|dinner|lunch|interval|intermission|\w*pause|pausa|pauze"
    r"|descanso|intervalo|перерыв)(?![a-z])"
)
# “Registration closes at the first break” and “a break every hour” speak of breaks elsewhere.
_BREAK_ELSEWHERE = re.compile(
    r"\b(?:at|until|till|after|before|during|of|for|through|no) "
    r"(?:the )?(?:first |second |\d\w\w )?"
    r"(?:dinner )?break\b|\bbreak (?:after )?(?:every|each)\b"
)
_CHIP = rf"(?:t?\$|t)?{AMOUNT}(?: 000\b)*+(?!{CLOCK}|:\d)"
_CHIPS = rf"{_CHIP}(?:['’]?s\b)?(?:(?: ?[,&+/] ?|,? and )(?:the )?{_CHIP}(?:['’]?s\b)?)*"
_COLOUR_UP = re.compile(
    rf"(?:\b(?P<before>{_CHIP})(?:['’]?s| chips?) (?:are )?)?"
    r"\b(?:colou?r(?:ed)?[ -]?ups?|chip[ -]?(?:race|up)|cash[ -]up"
    r"|raced?[ -]off|remov(?:e|ed|al of))\b"
    rf"(?:(?:[ :(-]|the\b|all\b|of\b|chips\b){{0,8}}(?P<after>{_CHIPS}))?"
    rf"(?: chips?)?(?: ?(?:to|into|for|[=-]>|→) ?{_CHIPS})?"
)
_ENDS = r"(?:ends?|ende|schluss|ended|clos(?:es?|ed|ing)|over|last|final|until|through|no more)"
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
_OTHER_GAME = re.compile(
    r"\b(?:(?:(?:no|pot|fixed)[ -]?limit|limit|[npf]l) )?(?:(?:[5-7]|five|six|seven)[ -]card )?"
    r"(?:omaha|[npf]lo[458]?|big o|razz|stud|badugi|short[ -]deck(?: hold.?em)?|pineapple"
    r"|(?:2-7 |a-5 )?(?:triple|single) draw|h\.?o\.?r\.?s\.?e|8[ -]game)"
    r"(?:[ /]hi(?:gh)?[ /-]?low?|[ /]8(?: or better)?(?![ ]?[\d/]))*(?![a-z])",
    re.IGNORECASE,
)
_HOLDEM = re.compile(r"hold.?em|\bnlhe?\b", re.IGNORECASE)
_KNOWN_WORDS = re.compile(
    r"\b(?:blinds?|small|big|sb|bb|bba|antes?|no|none|level|lvl|round|for|with|and|of|then|each|the"
    r"|chips|duration|length|time|texas|hold.?em|late|after|at|end|this|re-?buys?|first"
    r"|second|third|stufe|niveau|nivel|livello)\b"
)
_BARE_LIMIT = re.compile(r"\blimit\b")
_ANTE_KINDS = {
    AnteKind.BIG_BLIND: re.compile(r"(?<!no )\b(?:(?:bb|big[ -]?blind)[ -]?antes?|bba)\b"),
    AnteKind.BUTTON: re.compile(r"(?<!no )\b(?:button|btn)[ -]?antes?\b"),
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

    @property
    def unread(self) -> list[str]:
        """The words that were not understood."""
        return [match[0] for match in unknown_words(without_game(self.rest))]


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
    clauses = re.split(r"[|,.;:(]| - ", text)
    # A sentence that only mentions a break is no break.
    is_said = any(_BREAK.search(clause) and len(unknown_words(clause)) <= 4 for clause in clauses)
    text, breaks = _BREAK.subn("|", text) if is_said else (text, 0)
    remarks.is_break, remarks.elsewhere = bool(breaks), bool(elsewhere or at_time) and not breaks
    for pattern in _FLAGS.values():
        # A closing can enclose the blinds, as in “last level 200/400 for rebuys”.
        text = pattern.sub(lambda words: words[0] if "/" in words[0] else "|", text)
    remarks.rest = text
    return remarks


def unknown_words(text: str) -> list[re.Match[str]]:
    blanked = re.sub(f"{_KNOWN_WORDS.pattern}|{AMOUNT}", lambda known: " " * len(known[0]), text)
    return list(re.finditer(r"[^\W\d_]{2,}", blanked))


def betting_in(text: str, *, on_a_level: bool) -> Betting | None:
    """The one kind of betting named. In a title, “limit” alone may be about the field's size."""
    text = fold(text)
    named = games.bettings_named(text)
    if not named and on_a_level and _BARE_LIMIT.search(text):
        return Betting.FIXED_LIMIT
    return named[0] if len(named) == 1 else None


def game_in(text: str) -> str:
    """The one game other than Hold'em that the words name, as it is written there."""
    named = {match[0].strip() for match in _OTHER_GAME.finditer(text)}
    return named.pop() if len(named) == 1 and not _HOLDEM.search(_OTHER_GAME.sub("", text)) else ""


def ante_kind_in(text: str) -> AnteKind | None:
    text = fold(text)
    named = [kind for kind, pattern in _ANTE_KINDS.items() if pattern.search(text)]
    return named[0] if len(named) == 1 else None


def without_game(text: str) -> str:
    text = games.without_betting(_OTHER_GAME.sub("|", text))
    for pattern in (_BARE_LIMIT, _ANTE_KINDS[AnteKind.EVERY_PLAYER]):
        text = pattern.sub("|", text)
    return text
