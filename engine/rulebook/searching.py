"""Matching what somebody typed against a rule's number or its words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from engine.words import gettext as _

Found = TypeVar("Found")

# "47", "rule 47-A", "TDA 55a1", "rp5". The sub-rule is read and dropped.
CITATION = re.compile(r"(?:tda ?)?(?:2026 )?(?:rule ?)?(rp)? ?0*([0-9]{1,3})(?: ?[a-h](?: ?\d)?)?")
# These turn a phrase into a question, and say nothing of the answer.
FILLER = frozenset(_("a an the is are what how do does can i my if of rule rules").split())


def fold(text: str) -> str:
    """Words without case, accents or punctuation, so that "1,000" is "1000"."""
    split = unicodedata.normalize("NFKD", text).casefold()
    plain = "".join(letter for letter in split if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+|%", re.sub(r"['’]|(?<=\d),(?=\d{3})", "", plain)))


def cited_number(query: str) -> str | None:
    """The base number, if the query is nothing but a citation."""
    cited = CITATION.fullmatch(fold(query))
    if cited is None:
        return None
    return f"RP-{cited[2]}" if cited[1] else cited[2]


def ranked(
    query: str, among: Iterable[Found], fields: Callable[[Found], Sequence[str]]
) -> list[Found]:
    """Those that hold every word. `fields` gives their texts, the most telling first."""
    typed = fold(query).split()
    if not typed:
        return [] if query.strip() else list(among)
    needles = [_needle(word) for word in [w for w in typed if w not in FILLER] or typed]
    phrase = " " + " ".join(typed)
    scored = []
    for each in among:
        seen = ""
        for depth, field in enumerate(map(_padded, fields(each))):
            seen += field
            if all(needle in seen for needle in needles):
                scored.append(((depth, phrase + " " not in seen, phrase not in seen), each))
                break
    return [each for _score, each in sorted(scored, key=lambda pair: pair[0])]


def _needle(word: str) -> str:
    if word.isdigit():  # 5 is not the start of 500
        return f" {word} "
    if not word.isascii():  # some scripts put no space between words
        return word
    # The start of a word will do, since it may be half typed, and a plural finds the singular.
    return " " + (word.removesuffix("s") if len(word) > 3 else word)


@lru_cache(maxsize=1024)
def _padded(text: str) -> str:
    return f" {fold(text)} "
