"""Every write to a tournament, one file a subject. `frame` is what they all run inside."""

# The log can only be read once every kind of fact is defined.
from tournaments.commands import (  # noqa: F401
    adjustments,
    busts,
    claims,
    clock,
    counts,
    entries,
    outages,
    payouts,
    proposals,
    rebuys,
    registration,
    scoring,
    seats,
    settings,
    structure,
    tables,
    timekeeping,
    undo,
)
