"""What a table between hands owes the rest of the room (TDA 2026 rule 12)."""

from collections.abc import Sequence
from dataclasses import replace

from tables.rules.balance import Proposal, halting
from tables.rules.room import TableView


def with_hand_over(tables: Sequence[TableView], number: int) -> list[TableView]:
    return [replace(table, in_hand=False) if table.number == number else table for table in tables]


def move_to_make(
    number: int, tables: Sequence[TableView], proposals: Sequence[Proposal]
) -> Proposal | None:
    """A table gives players as soon as its own hand is over. A redraw needs every hand over."""
    all_over = not any(table.in_hand for table in tables)
    due = (each for each in proposals if not each.put_off)
    return next((each for each in due if (all_over if each.redraw else each.table == number)), None)


def must_wait(number: int, tables: Sequence[TableView], proposals: Sequence[Proposal]) -> bool:
    """For a redraw, to give players, or to be given some when it is far too short (12-D)."""
    too_short = number in {table.number for table in halting(tables)}
    return any(
        each.redraw or each.table == number or (too_short and each.to == number)
        for each in proposals
        if not each.put_off
    )
