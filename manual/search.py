"""Searching the manual's sections."""

import re
from typing import NamedTuple

from manual.pages import CONTENTS, Section, all_sections

MOST_RESULTS = 20
EXCERPT = 180  # characters


class Result(NamedTuple):
    section: Section
    before: str
    match: str
    after: str


def search(query: str) -> list[Result]:
    """The sections that have a word beginning with each of the query's, the best first."""
    # A hyphen may come anywhere, so that “reentry” finds “re-entry”.
    words = [re.compile(rf"\b{'-?'.join(word)}\w*", re.I) for word in re.findall(r"\w+", query)[:8]]
    found = [
        section
        for section in all_sections()
        if words and section.page.name != CONTENTS
        if all(word.search(f"{section.heading} {section.text}") for word in words)
    ]

    def rank(section: Section) -> tuple[bool, int, int]:
        # A page that some screen's Help leads to is written for hosts, so it comes first.
        is_for_hosts = any(other.screens for other in section.page.sections)
        in_heading = sum(bool(word.search(section.heading)) for word in words)
        return is_for_hosts, in_heading, sum(len(word.findall(section.text)) for word in words)

    best = sorted(found, key=rank, reverse=True)[:MOST_RESULTS]
    return [_excerpt(section, words[0]) for section in best]


def _excerpt(section: Section, word: re.Pattern[str]) -> Result:
    text = " ".join(section.text.split())
    start, end = match.span() if (match := word.search(text)) else (0, 0)
    before, after = text[:start], text[end:]
    if len(before) > EXCERPT // 3:
        before = "… " + before[-EXCERPT // 3 :].partition(" ")[2]
    if len(after) > EXCERPT:
        after = after[:EXCERPT].rpartition(" ")[0] + " …"
    return Result(section, before, text[start:end], after)
