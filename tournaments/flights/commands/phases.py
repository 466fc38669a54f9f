"""What a flight's phase or a cancellation rules out, whichever command or undo tries it."""

from django.db.models import Max, Min

from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.log import till
from tournaments.log.run import Run, check_not_cancelled
from tournaments.models import Event, Phase, Sale
from tournaments.state.days import Days

CHANGE_THE_FIELD = {"player", "registration", "hand-for-hand"}  # prefixes of touch keys
LET_PLAYERS_IN = ("players_entered", "registration_reopened")  # kinds of fact


def check_phase_allows(run: Run, cause: Event) -> None:
    if run.tournament.archived and _sells(run):
        check_not_cancelled(run)
    if not run.tournament.has_flights:
        return
    touched = {key.partition(":")[0] for key in run.touched}
    # The command that changes the phase is exempt, and so is a merge of two players.
    if run.flight.phase is run.phase_before and "directory" not in touched:
        _check_phase(run, touched)
    if "player" in touched:
        _check_no_bag_is_lost(run)
    if run.flight.day > 1 and any(event.kind in LET_PLAYERS_IN for event in run.events):
        _check_no_prize_is_bought(run)
    if "place" in touched:
        _check_days_in_order(run)


def _sells(run: Run) -> bool:
    """Whether the command sold anything.

    This looks at the rows written, to catch every kind of sale.
    """
    return (
        any(row.kind in Sale.values and row.amount > 0 for row in run.issued)
        or any(row.kind in Sale.values and row.target in till.CHARGES for row in run.posted)
        or any(event.kind == "signed_up" for event in run.events)
    )


def _check_phase(run: Run, touched: set[str]) -> None:
    phase, clock_moved = run.flight.phase, run.clock_changed and "structure" not in touched
    if phase is Phase.BAGGING and clock_moved:
        raise Refused(_("Play has stopped for the day. Undo that to play on."))
    seats_changed = phase is Phase.ENDED and run.tables  # a waiting day's tables may be set up
    if run.issued or clock_moved or seats_changed or touched & CHANGE_THE_FIELD:
        run.check_under_way()


def _check_no_bag_is_lost(run: Run) -> None:
    bagged = run.tournament.field.filter(stint__bag__isnull=False, stint__live=False)
    if run.flight.phase is Phase.BAGGING and (gone := bagged.first()):
        message = _("{name} has bagged {chips:,}. Set that bag to 0 first.")
        raise Refused(message.format(name=gone.label, chips=gone.bag))


def _check_no_prize_is_bought(run: Run) -> None:
    if Days(run.tournament, run.now).least_prize:
        raise Refused(_("Everyone on this day is paid, so a late entry would buy a prize."))


def _check_days_in_order(run: Run) -> None:
    # A bag that was given up went out overnight, after everyone else of its day.
    out = run.tournament.entries.out().values_list("stint__flight__day")
    spans = out.annotate(Min("bust_order"), Max("bust_order")).order_by("stint__flight__day")
    last = 0
    for day, earliest, latest in spans:
        if earliest <= last:
            message = _("Whoever reached Day {day} finishes above everyone who did not.")
            raise Refused(message.format(day=day))
        last = latest
