"""Finding and blanking the mentions of one person in text that staff have typed."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self

from engine import rulebook
from players.directory import searchable
from tournaments.identity.duplicates import SHORTEST_PHONE, has_namesakes
from tournaments.models import Player

BLANK = "[…]"  # never longer than what it replaces, so a text still fits its column
SHORTEST_PART = 3  # letters in a first name or surname that counts by itself
MEMBER_SIGN = r"(?:#|member(?:ship)?(?: number| no\.?)? #?)"
NOT_PROSE = ("slug", "target", "link", "path", "token")  # JSON keys that are never blanked
# A mention cannot touch a letter or digit, except in scripts from U+2E80 up, such as Chinese,
# which put no space between words.
_WORD_CHARACTER = r"[^\W_\u2e80-\U0010ffff]"
TITLE_WORDS = """
    monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december spring summer autumn fall winter easter
    christmas day night week main high big grand early bird deep turbo bounty hunter mystery
    classic champion masters open cup league season series club house home pub poker
"""


def is_poker_talk(word: str) -> bool:
    """Whether a name, such as Ace, King or Will, is also a word that rulings need."""
    return searchable(word) in _words_of_the_rules()


def is_title_word(word: str) -> bool:
    """Whether a word is common in titles. Erasing Tom Friday must not rename every Friday game."""
    return is_poker_talk(word) or searchable(word) in TITLE_WORDS.split()


def parts_of(name: str) -> list[str]:
    return re.findall(r"[^\W\d_][\w'’]*", name)


@dataclass(frozen=True)
class Mentions:
    """Regular expressions that match one person.

    Callers add looser ones, such as a first name alone, where the person is known to have played.
    """

    patterns: frozenset[str]

    @classmethod
    def by_contact(cls, player: Player, more_emails: Iterable[str]) -> Self:
        patterns = _phrases([player.email, *more_emails])
        if len(digits := re.sub(r"\D", "", player.phone)) >= SHORTEST_PHONE:
            spellings = (digits, digits[-10:], digits[-9:])  # with and without the country's code
            patterns |= {r"[+(0]{0,2}" + r"[\s().-]{0,3}".join(spelling) for spelling in spellings}
        if number := re.escape(player.member_number):
            # Bare digits could be chips or a table, so they count only after “#” or “member”.
            with_sign = MEMBER_SIGN + number
            patterns.add(with_sign if player.member_number.isdecimal() else number)
        return cls(frozenset(patterns))

    @classmethod
    def unambiguous(cls, player: Player, more_emails: Iterable[str] = ()) -> "Mentions":
        """What can mean nobody else: contact details, and a full name that no other player has."""
        mentions = cls.by_contact(player, more_emails)
        is_unique = " " in player.name and not has_namesakes(player)
        return mentions.and_names([player.name]) if is_unique else mentions

    def and_names(self, names: Iterable[str]) -> "Mentions":
        return Mentions(self.patterns | _phrases(names))

    def as_in_titles(self) -> "Mentions":
        """The patterns for titles, where a name may run on, as in “Anns birthday” or “Ann40”.

        An all-digit member number is dropped, because “#12” in a title numbers the tournament.
        """
        patterns = (pattern for pattern in self.patterns if not pattern.startswith(MEMBER_SIGN))
        return Mentions(frozenset(f"(?:{pattern})(?:s|[0-9]+)?" for pattern in patterns))

    def and_parts_of(
        self,
        names: Iterable[str],
        others: Collection[str],
        is_ordinary: Callable[[str], bool] = is_poker_talk,
    ) -> "Mentions":
        """Add each first name and surname alone, unless it is in `others` or `is_ordinary`."""
        parts = {part for name in names for part in parts_of(name)}
        return self.and_names(
            part
            for part in parts
            if len(part) >= SHORTEST_PART
            and searchable(part) not in others
            and not is_ordinary(part)
        )

    def blanked(self, value: Any) -> Any:
        """A text, or the texts in some JSON, with each mention replaced by an ellipsis."""
        return _blanked(self._either, value) if self.patterns else value

    @cached_property
    def _either(self) -> re.Pattern[str]:
        either = "|".join(sorted(self.patterns, key=len, reverse=True))
        return re.compile(rf"(?<!{_WORD_CHARACTER})(?:{either})(?!{_WORD_CHARACTER})", re.I)


@cache
def _words_of_the_rules() -> frozenset[str]:
    text = " ".join(f"{rule.text} {rule.example}" for rule in rulebook.RULES)
    return frozenset(re.findall(r"\b[a-z]+\b", text)) | {"ace", "king", "queen", "jack", "will"}


def _phrases(texts: Iterable[str]) -> set[str]:
    """Patterns for each text as it is written, and as it would be typed without accents."""
    spellings = {spelling for text in texts for spelling in (text, searchable(text)) if spelling}
    return {r"\s+".join(map(re.escape, spelling.split())) for spelling in spellings}


def _blanked(pattern: re.Pattern[str], value: Any) -> Any:
    if isinstance(value, str):
        return pattern.sub(lambda match: BLANK if len(match[0]) >= len(BLANK) else "…", value)
    if isinstance(value, list):
        return [_blanked(pattern, item) for item in value]
    if isinstance(value, dict):
        return {k: v if k in NOT_PROSE else _blanked(pattern, v) for k, v in value.items()}
    return value
