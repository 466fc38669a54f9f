"""Undo appends the inverse of an event. Only a later one that touched the same things blocks it."""

import random
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Role
from engine.refusal import Refused
from tournaments.commands import field, till
from tournaments.commands.busts import Departure
from tournaments.commands.entries import PlayersEntered
from tournaments.commands.facts import KINDS, Fact, SeatingFact, fact_of
from tournaments.commands.frame import command
from tournaments.commands.proposals import FinalTableDrawn, TablesBalanced
from tournaments.commands.run import Missing, Run
from tournaments.commands.tables import TableBroken
from tournaments.commands.words import Words, cite
from tournaments.models import Account, Event, Touch
from tournaments.standings import balances

MOVES_THAT_FOLLOW_BUSTS = (TablesBalanced.kind, TableBroken.kind, FinalTableDrawn.kind)


class Undone(Fact):
    """It touches nothing, because it and its event cancel out."""

    kind = "undone"
    undoable = False
    play_resumed: bool = False

    def answer(self, run: Run) -> dict[str, Any]:
        undos = [event for event in run.events if event.undoes_id]
        money = balances(run.tournament.ledger.filter(event__in=undos))
        facts = [fact_of(event.undoes) for event in undos if event.undoes]
        moves = [fact.seats.changes_of_seat for fact in facts if isinstance(fact, SeatingFact)]
        return {
            "undone": [event.undoes_id for event in undos],
            "refund_minor": money[Account.TILL],
            "moved_back": len({move.occupant for each in moves for move in each}),
        }


class SeatsFound(SeatingFact):
    """For players whom an undo brought back after their seats had gone."""

    kind = "seats_found"
    undoable = False

    def sentence(self, words: Words) -> str:
        found = words.join(
            [move for move in self.seats.moves if move.origin is None],
            lambda move: f"{words.occupant(move.occupant)}, {move.to}",
            separator="; ",
        )
        return _("A new seat for {found}.").format(found=found) + self.tables_opened()


def may_undo(actor: Actor, event: Event) -> bool:
    """A director may undo anything; other staff, what someone in their role did."""
    return KINDS[event.kind].undoable and actor.role in (Role.DIRECTOR, event.role)


def depends_on_play(event: Event) -> bool:
    """Whether undoing this needs to know if play has resumed since."""
    bust = _with_its_bust(event)[-1]
    if not isinstance(fact_of(bust), Departure):
        return False
    in_its_seats = _later(bust, bust.touches.filter(thing__startswith="seat:")).exclude(pk=event.pk)
    return _moves_that_followed(bust).exists() or in_its_seats.exists()


@command(Role.FLOOR, Role.CASHIER, after_finish=True)
def undo_event(run: Run, event_id: int, play_resumed: bool = False) -> Event:
    """Take back an event, and the moves that followed a bust unless play has resumed."""
    event = run.tournament.events.filter(pk=event_id).first()
    if event is None:
        raise Missing(_("This tournament has no event {id}.").format(id=event_id))
    # A rehearsal and the undo itself draw the same seats, so the preview tells the truth.
    state = f"{run.tournament.pk}:{run.tournament.version}"
    run.rng = random.Random(salted_hmac("undo", state).digest())
    undone, *_rest = [_undo(run, each, play_resumed) for each in _with_its_bust(event)]
    if (seats := field.seat_the_unseated(run)).moves:
        run.record(SeatsFound(seats=seats), caused_by=undone)
    return undone


def _with_its_bust(event: Event) -> list[Event]:
    """Bust and re-enter is one step at the desk, so it is one step to undo."""
    if event.kind == PlayersEntered.kind and event.caused_by:
        return [event, event.caused_by]
    return [event]


def _undo(run: Run, event: Event, play_resumed: bool) -> Event:
    _check_undoable(run, event)
    fact = fact_of(event)
    if isinstance(fact, Departure):
        _undo_departure(run, event, fact, play_resumed)
    else:
        _check_unblocked(run, event, event.touches.all())
        fact.undo(run)
    till.mirror(run, event)
    run.touched |= fact.touched()  # so that the players' phones hear of it
    return run.record(Undone(play_resumed=play_resumed), undoes=event)


def _undo_departure(run: Run, event: Event, fact: Departure, play_resumed: bool) -> None:
    _check_unblocked(run, event, event.touches.filter(thing__in=fact.touched_besides_seats()))
    if play_resumed and _later(event, event.touches.all()).exists():
        fact.bring_back()  # the moves stand, and new seats are found at the end
        return
    try:
        if not play_resumed:
            for move in _moves_that_followed(event).order_by("-sequence"):
                _undo(run, move, play_resumed=False)
        _check_unblocked(run, event, event.touches.all())
    except Refused as refusal:
        advice = _("If play has resumed, say so, and the player gets a new seat.")
        raise Refused(f"{refusal} {advice}") from None
    fact.undo(run)


def _check_undoable(run: Run, event: Event) -> None:
    if undone := Event.objects.filter(undoes=event).first():
        raise Refused(
            _("That has been undone already: {event}").format(event=cite(run.tournament, undone))
        )
    if event.undoes_id:
        raise Refused(_("An undo cannot be undone. Give the command again instead."))
    if not KINDS[event.kind].undoable:
        raise Refused(_("That is not a command, so there is nothing to undo."))
    if not may_undo(run.caller.actor, event):
        raise PermissionDenied(_("Only a director can undo what another role did."))


def _check_unblocked(run: Run, event: Event, touched: QuerySet[Touch]) -> None:
    if blocker := _later(event, touched).order_by("sequence").last():
        said = _("This cannot be undone, because of {event}")
        if KINDS[blocker.kind].undoable:
            said = _("Undo this later step first: {event}")
        raise Refused(said.format(event=cite(run.tournament, blocker)))


def _later(event: Event, touched: QuerySet[Touch]) -> QuerySet[Event]:
    """The events since this one that touched any of these things and still stand."""
    touches = Touch.objects.filter(
        tournament=event.tournament_id, thing__in=touched.values("thing"), event__gt=event.pk
    )
    return Event.objects.filter(pk__in=touches.values("event"), undone_by=None)


def _moves_that_followed(bust: Event) -> QuerySet[Event]:
    """Balancing and breaks that this bust made due, or that filled its seat."""
    in_its_seats = _later(bust, bust.touches.all()).values("pk")
    return Event.objects.filter(
        Q(caused_by=bust) | Q(pk__in=in_its_seats), kind__in=MOVES_THAT_FOLLOW_BUSTS, undone_by=None
    )
