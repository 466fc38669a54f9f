"""Matching what somebody typed against a rule's number or its words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

Candidate = TypeVar("Candidate")

# "47", "rule 47-A", "TDA 55a1", "rp5". The sub-rule is read and dropped.
CITATION = re.compile(r"(?:tda ?)?(?:2026 )?(?:rule ?)?(rp)? ?0*([0-9]{1,3})(?: ?[a-h](?: ?\d)?)?")
# Words that make a phrase into a question but do not help to find the answer.
_FILLER = "a an the is are what how do does can i my if of rule rules"
FILLER = frozenset(_FILLER.split())


def normalise(text: str) -> str:
    """The text without case, accents or punctuation, so that "1,000" matches "1000"."""
    split = unicodedata.normalize("NFKD", text).casefold()
    plain = "".join(letter for letter in split if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+|%", re.sub(r"['’]|(?<=\d),(?=\d{3})", "", plain)))


def cited_number(query: str) -> str | None:
    """The rule's number without its letter, or None unless the whole query is a citation."""
    cited = CITATION.fullmatch(normalise(query))
    if cited is None:
        return None
    return f"RP-{cited[2]}" if cited[1] else cited[2]


def ranked(
    query: str, among: Iterable[Candidate], fields: Callable[[Candidate], Sequence[str]]
) -> list[Candidate]:
    """The candidates that contain every word of the query, the best match first.

    `fields` gives a candidate's texts to search, the most important first.
    """
    typed = normalise(query).split()
    if not typed:
        return [] if query.strip() else list(among)
    needles = [_needle(word) for word in [w for w in typed if w not in FILLER] or typed]
    phrase = " " + " ".join(typed)
    scored = []
    for candidate in among:
        seen = ""
        for depth, field in enumerate(map(_normalised_and_padded, fields(candidate))):
            seen += field
            if all(needle in seen for needle in needles):
                scored.append(((depth, phrase + " " not in seen, phrase not in seen), candidate))
                break
    return [candidate for _score, candidate in sorted(scored, key=lambda pair: pair[0])]


def _needle(word: str) -> str:
    """The substring that a candidate's padded text must contain to match this word."""
    if word.isdigit():  # 5 is not the start of 500
        return f" {word} "
    if not word.isascii():  # some scripts put no space between words
        return word
    # The start of a word will do, since it may be half typed, and a plural finds the singular.
    return " " + (word.removesuffix("s") if len(word) > 3 else word)


@lru_cache(maxsize=1024)
def _normalised_and_padded(text: str) -> str:
    return f" {normalise(text)} "
