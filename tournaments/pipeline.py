"""The steps that run around every command, in order.

They are listed here so that the runner does not have to import any feature.
"""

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
BEFORE = (timekeeping.log_overdue_levels,)

# Each step gets the event that the command recorded, and may log more events or refuse the command.
AFTER = (
    phases.check_phase_allows,
    field.check_players_left,
    stacks.apply_chip_rows,
    knockouts.check_no_sale_to_all_in_player,
    knockouts.post_bounty_corrections,
    published.update_frozen_prizes,
    timekeeping.log_clock_changes,
    ticket_checks.update_tickets,
    money_checks.check_money,
    reporting.clear_answered_reports,
    proposals.forget_lapsed,
)

# Unlike AFTER, these also run when only the clock has moved, which can finish a tournament.
BEFORE_COMMIT = (
    table_reservations.update_reservations,
    call_moves.follow_seats,
    lambda run: delays.extend_to_new_tables(run.tournament, run.now),
)


def install() -> None:
    runner.PIPELINE.before, runner.PIPELINE.after = BEFORE, AFTER
    runner.PIPELINE.before_commit = BEFORE_COMMIT
