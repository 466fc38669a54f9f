"""A floor plan as people type it: ranges of table numbers, and sections by name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.refusal import Invalid
from engine.words import gettext as _
from tables.rules.room import MOST_TABLES

MOST_IN_A_PLAN = 2000
RANGE = re.compile(r"([0-9]{1,9})(?:\s*[-\u2010-\u2015]\s*([0-9]{1,9}))?")
NUMBERS = re.compile(rf"{RANGE.pattern}(\s+{RANGE.pattern})*")
SEPARATOR = re.compile("[,;]")


@dataclass(frozen=True, slots=True)
class Block:
    """Tables that are alike."""

    numbers: str  # such as "101-140, 145"
    seats: int
    section: str = ""


@dataclass(frozen=True, slots=True)
class Spot:
    """One physical table."""

    number: int
    seats: int
    section: str = ""


def spots_in(blocks: Iterable[Block]) -> list[Spot]:
    """In the order that they were typed."""
    spots: dict[int, Spot] = {}
    spellings: dict[str, str] = {}
    for block in blocks:
        if SEPARATOR.search(block.section) or NUMBERS.fullmatch(block.section):
            said = _("“{name}” would be read as a list of tables. Name it like Red or Zone 2.")
            raise Invalid(said.format(name=block.section))
        section = spellings.setdefault(block.section.casefold(), block.section)
        for number in _numbers(block.numbers):
            if number in spots:
                raise Invalid(_("Table {table} is listed twice.").format(table=number))
            if len(spots) == MOST_IN_A_PLAN:
                said = _("A floor plan has at most {most:,} tables.")
                raise Invalid(said.format(most=MOST_IN_A_PLAN))
            spots[number] = Spot(number, block.seats, section)
    if not spots:
        raise Invalid(_("List at least one table."))
    return list(spots.values())


def blocks_of(spots: Iterable[Spot]) -> list[Block]:
    alike = groupby(spots, lambda spot: (spot.seats, spot.section))
    return [Block(as_ranges(spot.number for spot in run), *kind) for kind, run in alike]


def as_ranges(numbers: Iterable[int]) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        run = runs[-1] if runs else []
        if run and abs(number - run[-1]) == 1 and number not in run[-2:]:
            run.append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def named(text: str, spots: Sequence[Spot], strictly: bool = True) -> list[Spot]:
    """The tables that a list such as "Red, 141-150" means, in its order. A range skips gaps."""
    found: list[Spot] = []
    for part in _parts(text):
        if NUMBERS.fullmatch(part):
            meant = [spot for span in _spans(part) for spot in _within(span, spots)]
        else:
            meant = [spot for spot in spots if spot.section.casefold() == part.casefold()]
        if strictly and not meant:
            raise Invalid(_("The floor plan has no section or table “{name}”.").format(name=part))
        found += meant
    return list(dict.fromkeys(found))


def in_order(text: str, spots: Sequence[Spot]) -> list[Spot]:
    """Those that the text names, and then the rest as they came."""
    return list(dict.fromkeys([*named(text, spots), *spots]))


def after_renaming(text: str, before: Sequence[Spot], after: Sequence[Spot]) -> str:
    """A list that named a section which has gone, reworded to mean the same tables."""
    sections = {spot.section.casefold() for spot in after}

    def reworded(part: str) -> str:
        if NUMBERS.fullmatch(part) or part.casefold() in sections:
            return part
        numbers = {spot.number for spot in named(part, before, strictly=False)}
        if not (same := [spot for spot in after if spot.number in numbers]):
            return part
        name = same[0].section
        is_whole = name and named(name, after) == same
        return name if is_whole else as_ranges(spot.number for spot in same)

    parts = list(map(reworded, _parts(text)))
    return text if parts == _parts(text) else ", ".join(parts)


def _within(span: range, spots: Iterable[Spot]) -> list[Spot]:
    inside = (spot for spot in spots if spot.number in span)
    return sorted(inside, key=lambda spot: spot.number * span.step)


def _numbers(text: str) -> Iterable[int]:
    if not _parts(text):
        raise Invalid(_("Give the numbers of the tables in every row."))
    for part in _parts(text):
        if not NUMBERS.fullmatch(part):
            said = _("“{text}” is not a table’s number or a range, like 7 or 101-140.")
            raise Invalid(said.format(text=part))
        for span in _spans(part):
            if not all(1 <= end <= MOST_TABLES for end in (span[0], span[-1])):
                raise Invalid(_("Tables are numbered from 1 to {most:,}.").format(most=MOST_TABLES))
            yield from span


def _parts(text: str) -> list[str]:
    return [part.strip() for part in SEPARATOR.split(text) if part.strip()]


def _spans(part: str) -> Iterable[range]:
    for found in RANGE.finditer(part):
        first, last = int(found[1]), int(found[2] or found[1])
        step = 1 if first <= last else -1
        yield range(first, last + step, step)
