"""Turning events into the sentences that staff read in the log."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Min

from accounts.actors import Actor
from accounts.models import Role
from engine.translation import gettext as _
from engine.translation import numbers_as_in
from tables import time_and_random
from tables.models import DelayedFrame
from tournaments.log.facts import fact_of
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Entry, Event, Tournament
from tournaments.rules.clock import SKEW


class Description(NamedTuple):
    sentence: str
    reason: str
    data: dict[str, Any]


def describe(
    tournament: Tournament, events: Sequence[Event], in_hand: Mapping[int, Entry] | None = None
) -> list[str]:
    """Return each event's sentence. This ignores table delays; `describe_for` respects them."""
    words = Words(tournament)
    facts = [fact_of(event.undoes or event) for event in events]
    # The first pass only collects the ids that the sentences need, so names are loaded in bulk.
    for fact in facts:
        fact.sentence(words)
    words.load_names(in_hand or {})
    with numbers_as_in(tournament.locale):
        return [
            _("Undone: {what}").format(what=fact.sentence(words))
            if event.undoes
            else fact.sentence(words)
            for event, fact in zip(events, facts, strict=True)
        ]


def describe_for(
    actor: Actor, tournament: Tournament, events: Sequence[Event]
) -> list[Description]:
    """Describe events for a member of staff, hiding any that a table's delay keeps from them."""
    delayed = _delayed_events(actor, tournament, events)
    return [
        Description(_("Held back by a table’s delay."), "", {})
        if event in delayed
        else Description(sentence, event.reason, event.data)
        for event, sentence in zip(events, describe(tournament, events), strict=True)
    ]


def reference_to(run: Run, event: Event) -> str:
    """Return an event's number, actor, time and sentence, for quoting in a refusal."""
    tournament = run.tournament
    return _("#{sequence} ({who}, {at:%H:%M}): {what}").format(
        sequence=event.sequence,
        who=event.actor_name,
        at=event.at.astimezone(tournament.zone),
        what=describe_for(run.caller.actor, tournament, [event])[0].sentence,
    )


def _delayed_events(actor: Actor, tournament: Tournament, events: Sequence[Event]) -> set[Event]:
    """Return the events that this actor may not see yet.

    Only the floor and a table's own dealer see its stacks and its play without the delay.
    """
    if actor.may(Role.FLOOR, scope=tournament.address):
        return set()
    rooms = [flight.room_id for flight in tournament.all_flights]
    frames = DelayedFrame.objects.filter(
        table__room__in=rooms, visible_at__gt=time_and_random.now()
    )
    other_tables = frames.exclude(table__number=actor.table or 0).values_list("table__number")
    delayed_since = dict(other_tables.annotate(Min("made_at")))
    delayed = set()
    for event in events if delayed_since else ():
        original = event.undoes or event
        tables = [number for number, at in delayed_since.items() if at <= original.at + SKEW]
        if tables and fact_of(original).reveals_play_at(tables):
            delayed.add(event)
    return delayed
