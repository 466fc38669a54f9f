"""A floor plan as people type it: ranges of table numbers, and sections by name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.refusal import Invalid
from engine.translation import gettext as _
from tables.rules.room import MOST_TABLES

MOST_IN_A_PLAN = 2000
RANGE = re.compile(r"([0-9]{1,9})(?:\s*[-\u2010-\u2015]\s*([0-9]{1,9}))?")
NUMBERS = re.compile(rf"{RANGE.pattern}(\s+{RANGE.pattern})*")
SEPARATOR = re.compile("[,;]")


@dataclass(frozen=True, slots=True)
class Block:
    """One row of the form: tables with the same number of seats, in the same section."""

    numbers: str  # such as "101-140, 145"
    seats: int
    section: str = ""


@dataclass(frozen=True, slots=True)
class PhysicalTable:
    """One physical table."""

    number: int
    seats: int
    section: str = ""


def tables_in(blocks: Iterable[Block]) -> list[PhysicalTable]:
    """Every table in these blocks, in the order that they were typed."""
    tables: dict[int, PhysicalTable] = {}
    spellings: dict[str, str] = {}
    for block in blocks:
        if SEPARATOR.search(block.section) or NUMBERS.fullmatch(block.section):
            message = _("“{name}” would be read as a list of tables. Name it like Red or Zone 2.")
            raise Invalid(message.format(name=block.section))
        section = spellings.setdefault(block.section.casefold(), block.section)
        for number in _numbers(block.numbers):
            if number in tables:
                raise Invalid(_("Table {table} is listed twice.").format(table=number))
            if len(tables) == MOST_IN_A_PLAN:
                message = _("A floor plan has at most {most:,} tables.")
                raise Invalid(message.format(most=MOST_IN_A_PLAN))
            tables[number] = PhysicalTable(number, block.seats, section)
    if not tables:
        raise Invalid(_("List at least one table."))
    return list(tables.values())


def blocks_of(tables: Iterable[PhysicalTable]) -> list[Block]:
    """Group neighbouring tables that are alike, to fill the form again."""
    alike = groupby(tables, lambda table: (table.seats, table.section))
    return [Block(as_ranges(table.number for table in run), *kind) for kind, run in alike]


def as_ranges(numbers: Iterable[int]) -> str:
    """Such as "1-4, 9, 7-5". The order is kept."""
    runs: list[list[int]] = []
    for number in numbers:
        run = runs[-1] if runs else []
        if run and abs(number - run[-1]) == 1 and number not in run[-2:]:
            run.append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def named(text: str, tables: Sequence[PhysicalTable], strictly: bool = True) -> list[PhysicalTable]:
    """The tables that a list such as "Red, 141-150" means, in the list's order.

    A range may have gaps. With `strictly`, a part of the list that matches no table is refused.
    """
    chosen: list[PhysicalTable] = []
    for part in _parts(text):
        if NUMBERS.fullmatch(part):
            meant = [table for span in _spans(part) for table in _within(span, tables)]
        else:
            meant = [table for table in tables if table.section.casefold() == part.casefold()]
        if strictly and not meant:
            raise Invalid(_("The floor plan has no section or table “{name}”.").format(name=part))
        chosen += meant
    return list(dict.fromkeys(chosen))


def in_order(text: str, tables: Sequence[PhysicalTable]) -> list[PhysicalTable]:
    """The tables that the text names, and then the rest in their given order."""
    return list(dict.fromkeys([*named(text, tables), *tables]))


def after_renaming(
    text: str, before: Sequence[PhysicalTable], after: Sequence[PhysicalTable]
) -> str:
    """Reword a list that names a section which is gone, so that it means the same tables."""
    sections = {table.section.casefold() for table in after}

    def reworded(part: str) -> str:
        if NUMBERS.fullmatch(part) or part.casefold() in sections:
            return part
        numbers = {table.number for table in named(part, before, strictly=False)}
        if not (same := [table for table in after if table.number in numbers]):
            return part
        name = same[0].section
        is_whole = name and named(name, after) == same
        return name if is_whole else as_ranges(table.number for table in same)

    parts = list(map(reworded, _parts(text)))
    return text if parts == _parts(text) else ", ".join(parts)


def _within(span: range, tables: Iterable[PhysicalTable]) -> list[PhysicalTable]:
    inside = (table for table in tables if table.number in span)
    return sorted(inside, key=lambda table: table.number * span.step)


def _numbers(text: str) -> Iterable[int]:
    if not _parts(text):
        raise Invalid(_("Give the numbers of the tables in every row."))
    for part in _parts(text):
        if not NUMBERS.fullmatch(part):
            message = _("“{text}” is not a table’s number or a range, like 7 or 101-140.")
            raise Invalid(message.format(text=part))
        for span in _spans(part):
            if not all(1 <= end <= MOST_TABLES for end in (span[0], span[-1])):
                raise Invalid(_("Tables are numbered from 1 to {most:,}.").format(most=MOST_TABLES))
            yield from span


def _parts(text: str) -> list[str]:
    return [part.strip() for part in SEPARATOR.split(text) if part.strip()]


def _spans(part: str) -> Iterable[range]:
    for match in RANGE.finditer(part):
        first, last = int(match[1]), int(match[2] or match[1])
        step = 1 if first <= last else -1
        yield range(first, last + step, step)
