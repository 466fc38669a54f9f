"""Undoing an event, by applying its inverse and logging that as a new event.

Any event can be undone, not only the latest, unless a later event touched the same things.
"""

import random
from functools import reduce
from operator import or_

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from pydantic import Field

from accounts.models import Role
from common.failures import Missing
from common.field_types import Id
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import sentences
from tournaments.busts.commands import bust_records, field
from tournaments.busts.commands.recording import Departure
from tournaments.log import till
from tournaments.log.body import Body
from tournaments.log.facts import KINDS, SeatingFact, fact_of, kinds_where, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.sentences import reference_to
from tournaments.log.undone import Undone, may_undo
from tournaments.log.words import Words
from tournaments.models import Event, Touch, Tournament
from tournaments.play.commands import hands


class SeatsFound(SeatingFact):
    """New seats for players whom an undo brought back after their old seats had gone."""

    kind = "seats_found"
    undoable = False

    def sentence(self, words: Words) -> str:
        players = words.join(
            [move for move in self.seats.moves if move.origin is None],
            lambda move: f"{words.occupant(move.occupant)} ({move.to})",
        )
        return sentences(_("Seated again: {found}.").format(found=players), self.tables_opened())


def address_for(tournament: Tournament, event_id: int) -> str:
    """Return the address of the flight where the event happened, which is where it is undone."""
    flight_id = tournament.events.filter(pk=event_id).values_list("flight", flat=True).first()
    return tournament.in_flight(flight_id or 0).address


def depends_on_play(event: Event) -> bool:
    """Whether undoing this needs to know if play has resumed since."""
    bust = _steps(event)[-1]
    if not isinstance(fact_of(bust), Departure):
        return False
    return (
        _moves_that_followed(bust).exists()
        or _later_events_in_its_seats(bust).exclude(pk=event.pk).exists()
    )


class Undo(Body):
    play_resumed: bool = False
    their_drawer: bool = Field(
        default=False, description="Put the money back through the drawer that it went through"
    )


class UndoEvent(Undo):
    event_id: Id


@command("undo", Role.FLOOR, Role.CASHIER, Role.DEALER, after_finish=True, in_api=False)
def undo_event(run: Run, body: UndoEvent) -> Event:
    """Take back an event, and the moves that followed a bust unless play has resumed.

    Money goes back through your own drawer, or with `their_drawer`, the one that it went through.
    """
    event = run.tournament.events.filter(pk=body.event_id).first()
    if event is None:
        raise Missing(_("This tournament has no event {id}.").format(id=body.event_id))
    _check_undoable(run, event)
    # Seed the draw from the version, so that a dry run shows the seats that the undo will give.
    state = f"{run.tournament.pk}:{run.tournament.version}"
    run.rng = random.Random(salted_hmac("undo", state).digest())
    scored = hands.busts_undone_with(run, event)
    steps = _steps(event)
    if scored:
        bust_events = run.flight.events.filter(sequence__in={bust.recorded_in for bust in scored})
        steps = list(bust_events.order_by("-sequence"))
    steps += event.consequences.filter(
        kind__in=kinds_where(lambda kind: kind.undone_with_cause), undone_by=None
    )
    undos = {step: _undo(run, step, body.play_resumed, body.their_drawer) for step in steps}
    if (seats := field.seat_the_unseated(run)).moves:
        if seats.opened and run.caller.actor.role is Role.DEALER:
            raise PermissionDenied(_("That would open a table, so the floor must undo it."))
        run.record(SeatsFound(seats=seats), caused_by=undos[event])
    if scored:
        hands.take_back_pots(run, scored, undos[event])
    return undos[event]


def _steps(event: Event) -> list[Event]:
    """Return the event and the earlier steps of the same command, the latest first.

    "Bust and re-enter" logs two events, but is one action at the desk and so takes one undo.
    """
    first = event.caused_by if KINDS[event.kind].is_later_step else None
    if first is None or first.is_undone:
        return [event]
    rebought = event.tournament.busts.filter(back_in=first.sequence)
    if rebought.exists() and not rebought.valid().exists():
        return [event]  # a ruling has since found that they were never out
    return [event, *_steps(first)]


def _undo(run: Run, event: Event, play_resumed: bool, their_drawer: bool = False) -> Event:
    fact = fact_of(event)
    if isinstance(fact, Departure):
        _undo_departure(run, event, fact, play_resumed)
    else:
        _check_unblocked(run, event, fact.needs_untouched())
        fact.undo(run)
    bust_records.undo(run, event)
    till.mirror(run, event, their_drawer)
    run.touched |= fact.touched()  # so that the affected players' phones refresh
    return run.record(Undone(play_resumed=play_resumed), undoes=event)


def _undo_departure(run: Run, event: Event, fact: Departure, play_resumed: bool) -> None:
    # A later entry by the same player blocks the undo, unless that entry is void.
    player_entries = run.tournament.entries.valid().filter(number__in=fact.numbers)
    later = touch_keys(
        "player", (entry.number for entry in player_entries if fact.is_later_entry(entry))
    )
    _check_unblocked(
        run, event, fact.touched_besides_seats() - touch_keys("player", fact.numbers) | later
    )
    seats = fact.touched() - fact.touched_besides_seats()
    if not run.room.drawn or (play_resumed and _later_events(event, seats).exists()):
        fact.bring_back(run)  # later moves are kept, and `undo_event` finds new seats
        return
    try:
        if not play_resumed:
            for move in _moves_that_followed(event).order_by("-sequence"):
                if not run.caller.actor.may(Role.FLOOR, scope=run.tournament.address):
                    message = _("The floor must undo this first: {event}")
                    raise Refused(message.format(event=reference_to(run, move)))
                _undo(run, move, play_resumed=False)
        _check_unblocked(run, event, seats)
    except Refused as refusal:
        advice = _("If play has resumed, say so, and the player gets a new seat.")
        raise Refused(f"{refusal} {advice}") from None
    fact.undo(run)


def _check_undoable(run: Run, event: Event) -> None:
    if undone := Event.objects.filter(undoes=event).first():
        raise Refused(
            _("That has been undone already: {event}").format(event=reference_to(run, undone))
        )
    if event.flight_id != run.flight.pk:
        raise Refused(_("That was done in {flight}.").format(flight=event.flight.label))
    if event.undoes_id:
        raise Refused(_("An undo cannot be undone. Give the command again instead."))
    if reason := fact_of(event).why_not_undoable():
        raise Refused(reason)
    if not KINDS[event.kind].undoable:
        raise Refused(_("That is not a command, so there is nothing to undo."))
    later_steps = kinds_where(lambda kind: kind.is_later_step)
    if step := event.consequences.filter(kind__in=later_steps, undone_by=None).first():
        message = _("Undo this later step first: {event}")
        raise Refused(message.format(event=reference_to(run, step)))
    if not may_undo(run.caller.actor, event):
        raise PermissionDenied(_("Only a director can undo what another role did."))
    table = run.caller.actor.table
    if table and not run.room.tables.filter(number=table, size__gt=0).exists():
        raise PermissionDenied(_("Your table has closed, so the floor must undo that."))
    fact_of(event).check_may_undo(run)


def _check_unblocked(run: Run, event: Event, only: set[str] | None) -> None:
    if blocker := _later_events(event, only).order_by("sequence").last():
        message = _("This cannot be undone, because of {event}")
        if KINDS[blocker.kind].undoable and not fact_of(blocker).why_not_undoable():
            message = _("Undo this later step first: {event}")
        raise Refused(message.format(event=reference_to(run, blocker)))


def _later_events(event: Event, only: set[str] | None) -> QuerySet[Event]:
    """Return later events, not undone, that share a touch key with this one or with `only`."""
    touched = event.touches.values("thing") if only is None else only
    touches = Touch.objects.filter(
        tournament=event.tournament_id, thing__in=touched, event__gt=event.pk
    )
    prefixes = sorted({prefix for kind in KINDS.values() for prefix in kind.shared_key_prefixes})
    shared = reduce(or_, (Q(thing__startswith=prefix) for prefix in prefixes))
    touches = touches.filter(Q(event__flight=event.flight_id) | shared)
    return Event.objects.filter(pk__in=touches.values("event"), undone_by=None)


def _later_events_in_its_seats(bust: Event) -> QuerySet[Event]:
    """Return the later events that touched a seat which this bust left empty."""
    return _later_events(bust, {key for key in fact_of(bust).touched() if key.startswith("seat:")})


def _moves_that_followed(bust: Event) -> QuerySet[Event]:
    """Return the moves and table breaks that this bust made due, or that filled its seat."""
    followed = Q(caused_by=bust) | Q(pk__in=_later_events_in_its_seats(bust).values("pk"))
    moves = kinds_where(lambda kind: kind.follows_busts)
    return Event.objects.filter(followed, kind__in=moves, undone_by=None)
