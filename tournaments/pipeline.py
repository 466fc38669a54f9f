"""What runs around every command, in order. The runner itself knows no feature."""

from tournaments.busts.commands import field, knockouts
from tournaments.cage.commands import money_checks
from tournaments.clock.commands import timekeeping
from tournaments.flights.commands import phases
from tournaments.floor.commands import call_moves
from tournaments.home_game import reporting
from tournaments.log import runner, stacks
from tournaments.prizes.commands import published, ticket_checks
from tournaments.seating.commands import proposals, table_reservations
from tournaments.state.live_tables import delays

# Overdue levels are logged first, so registration closes on time even with no worker running.
BEFORE = (timekeeping.catch_up,)

# Each step gets the event that the command recorded. It may log more, or refuse the command.
AFTER = (
    phases.check,
    field.check_size,
    stacks.follow_the_ledger,
    knockouts.check_none_escapes,
    knockouts.follow_corrections,
    published.keep_true,
    timekeeping.log_what_follows,
    ticket_checks.keep_true,
    money_checks.check,
    reporting.clear_answered,
    proposals.forget_lapsed,
)

# These also run when only the clock has moved, which can finish a tournament.
BEFORE_COMMIT = (
    table_reservations.update_reservations,
    call_moves.follow_seats,
    lambda run: delays.pass_on(run.tournament, run.now),
)


def install() -> None:
    runner.PIPELINE.before, runner.PIPELINE.after = BEFORE, AFTER
    runner.PIPELINE.before_commit = BEFORE_COMMIT
