"""The steps that run around every command, in order.

They are listed here so that the runner does not have to import any feature.
"""

from tournaments.busts.commands import field, knockouts, milestones
from tournaments.cage.commands import money_checks, withholding
from tournaments.chips import own_counts
from tournaments.clock.commands import timekeeping
from tournaments.flights.commands import phases, split_days
from tournaments.floor.commands import call_moves
from tournaments.home_game import reporting
from tournaments.log import results, runner, stacks
from tournaments.play.commands import other_games
from tournaments.prizes.commands import published, ticket_checks
from tournaments.seating.commands import proposals, rounds, table_reservations
from tournaments.state.live_tables import delays

# Overdue levels are logged first, so registration closes on time even with no worker running.
BEFORE = (timekeeping.log_overdue_levels,)

# Each step gets the event that the command recorded, and may log more events or refuse the command.
AFTER = (
    phases.check_phase_allows,
    field.check_players_left,
    split_days.check_one_day_two_each,
    rounds.keep_matches_whole,
    milestones.check_seats_won,
    stacks.apply_chip_rows,
    knockouts.check_no_sale_to_all_in_player,
    knockouts.post_bounty_corrections,
    published.update_frozen_prizes,
    timekeeping.log_clock_changes,
    ticket_checks.update_tickets,
    withholding.update_withholding,
    money_checks.check_money,
    reporting.clear_answered_reports,
    own_counts.forget_outdated,
    proposals.forget_lapsed,
)

# Unlike AFTER, these also run when only the clock has moved, which can finish a tournament.
BEFORE_COMMIT = (
    table_reservations.update_reservations,
    call_moves.follow_seats,
    other_games.follow_the_game,
    lambda run: delays.extend_to_new_tables(run.tournament, run.now),
    results.follow_command,
)


def install() -> None:
    runner.PIPELINE.before, runner.PIPELINE.after = BEFORE, AFTER
    runner.PIPELINE.before_commit = BEFORE_COMMIT
