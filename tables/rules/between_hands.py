"""Whether a table that is between hands must give up players, or wait (TDA 2026 rule 12)."""

from collections.abc import Sequence
from dataclasses import replace

from tables.rules.balance import Proposal, halting
from tables.rules.room import TableView


def with_hand_over(tables: Sequence[TableView], number: int) -> list[TableView]:
    return [replace(table, in_hand=False) if table.number == number else table for table in tables]


def move_to_make(
    number: int, tables: Sequence[TableView], proposals: Sequence[Proposal]
) -> Proposal | None:
    """The proposal to apply now, if there is one.

    A table gives up players as soon as its own hand is over. A redraw waits for every table's.
    """
    all_over = not any(table.in_hand for table in tables)
    due = (proposal for proposal in proposals if not proposal.put_off)
    return next(
        (
            proposal
            for proposal in due
            if (all_over if proposal.redraw else proposal.table == number)
        ),
        None,
    )


def must_wait(number: int, tables: Sequence[TableView], proposals: Sequence[Proposal]) -> bool:
    """Whether the table must wait for a redraw, to give players, or to be given some (12-D)."""
    too_short = number in {table.number for table in halting(tables)}
    return any(
        proposal.redraw or proposal.table == number or (too_short and proposal.to == number)
        for proposal in proposals
        if not proposal.put_off
    )
