"""Finding one person in what staff have typed."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from engine import rulebook
from players.directory import searchable
from tournaments.identity.duplicates import SHORTEST_PHONE
from tournaments.models import Player

BLANK = "[…]"  # never longer than what it replaces, so a text still fits its column
SHORTEST_PART = 3
MEMBER_SIGN = r"(?:#|member(?:ship)?(?: number| no\.?)? #?)"
NOT_PROSE = ("slug", "target", "link", "path", "token")  # keys whose values must go on working
# Scripts from here up, such as Chinese, put no space between words.
_EDGE = r"[^\W_\u2e80-\U0010ffff]"
TITLE_WORDS = """
    monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december spring summer autumn fall winter easter
    christmas day night week main high big grand early bird deep turbo bounty hunter mystery
    classic champion masters open cup league season series club house home pub poker
"""


def is_poker_talk(word: str) -> bool:
    """Such as Ace, King or Will, which a ruling needs in order to make sense."""
    return searchable(word) in _words_of_the_rules()


def is_title_word(word: str) -> bool:
    """Erasing Tom Friday must not rename every Friday game that he played."""
    return is_poker_talk(word) or searchable(word) in TITLE_WORDS.split()


def parts_of(name: str) -> list[str]:
    return re.findall(r"[^\W\d_][\w'’]*", name)


@dataclass(frozen=True, slots=True)
class Mentions:
    """Patterns for a person. More of them are safe where it is known that the person was there."""

    patterns: frozenset[str]

    @classmethod
    def by_contact(cls, player: Player, more_emails: Iterable[str]) -> Self:
        patterns = _phrases([player.email, *more_emails])
        if len(digits := re.sub(r"\D", "", player.phone)) >= SHORTEST_PHONE:
            spellings = (digits, digits[-10:], digits[-9:])  # with and without the country's code
            patterns |= {r"[+(0]{0,2}" + r"[\s().-]{0,3}".join(each) for each in spellings}
        if number := re.escape(player.member_number):
            # Bare digits could as well be chips, or a table.
            said = MEMBER_SIGN + number
            patterns.add(said if player.member_number.isdecimal() else number)
        return cls(frozenset(patterns))

    def and_names(self, names: Iterable[str]) -> "Mentions":
        return Mentions(self.patterns | _phrases(names))

    def as_in_titles(self) -> "Mentions":
        """Which run a name on, as in “Anns birthday” or “Ann40”. There “#12” is an event."""
        patterns = (each for each in self.patterns if not each.startswith(MEMBER_SIGN))
        return Mentions(frozenset(f"(?:{each})(?:s|[0-9]+)?" for each in patterns))

    def and_parts_of(
        self,
        names: Iterable[str],
        others: Collection[str],
        is_ordinary: Callable[[str], bool] = is_poker_talk,
    ) -> "Mentions":
        """A first name or a surname alone, unless it could mean one of the others, or a card."""
        parts = {part for name in names for part in parts_of(name)}
        return self.and_names(
            part
            for part in parts
            if len(part) >= SHORTEST_PART
            and searchable(part) not in others
            and not is_ordinary(part)
        )

    def blanked(self, value: Any) -> Any:
        """A text, or the texts in some JSON, with each mention taken out."""
        if not self.patterns:
            return value
        either = "|".join(sorted(self.patterns, key=len, reverse=True))
        return _blanked(re.compile(rf"(?<!{_EDGE})(?:{either})(?!{_EDGE})", re.I), value)


@cache
def _words_of_the_rules() -> frozenset[str]:
    text = " ".join(f"{rule.text} {rule.example}" for rule in rulebook.RULES)
    return frozenset(re.findall(r"\b[a-z]+\b", text)) | {"ace", "king", "queen", "jack", "will"}


def _phrases(texts: Iterable[str]) -> set[str]:
    """As written, and as typed without accents."""
    spellings = {each for text in texts for each in (text, searchable(text)) if each}
    return {r"\s+".join(map(re.escape, each.split())) for each in spellings}


def _blanked(pattern: re.Pattern[str], value: Any) -> Any:
    if isinstance(value, str):
        return pattern.sub(lambda found: BLANK if len(found[0]) >= len(BLANK) else "…", value)
    if isinstance(value, list):
        return [_blanked(pattern, each) for each in value]
    if isinstance(value, dict):
        return {k: v if k in NOT_PROSE else _blanked(pattern, v) for k, v in value.items()}
    return value
