"""Turning events into sentences."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Min
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Role
from tables import time_and_random
from tables.models import DelayedFrame
from tournaments.log.facts import fact_of
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Event, Tournament
from tournaments.rules.clock import SKEW


def describe(tournament: Tournament, events: Sequence[Event]) -> list[str]:
    words = Words(tournament)
    facts = [fact_of(event.undoes or event) for event in events]
    for fact in facts:  # a first pass learns which names to load, so one query gets them all
        fact.sentence(words)
    words.load_names()
    return [
        _("Undone: {what}").format(what=fact.sentence(words))
        if event.undoes
        else fact.sentence(words)
        for event, fact in zip(events, facts, strict=True)
    ]


class Told(NamedTuple):
    sentence: str
    reason: str
    data: dict[str, Any]


def tell(actor: Actor, tournament: Tournament, events: Sequence[Event]) -> list[Told]:
    """The log as this member of staff may read it."""
    held = _held_back(actor, tournament, events)
    return [
        Told(_("Held back by a table’s delay."), "", {})
        if event in held
        else Told(sentence, event.reason, event.data)
        for event, sentence in zip(events, describe(tournament, events), strict=True)
    ]


def _held_back(actor: Actor, tournament: Tournament, events: Sequence[Event]) -> set[Event]:
    """Only the floor and a table's own dealer see its stacks and its play with no delay."""
    if actor.may(Role.FLOOR, scope=tournament.address):
        return set()
    rooms = [each.room_id for each in tournament.all_flights]
    frames = DelayedFrame.objects.filter(
        table__room__in=rooms, visible_at__gt=time_and_random.now()
    )
    behind = frames.exclude(table__number=actor.table or 0).values_list("table__number")
    since = dict(behind.annotate(Min("made_at")))
    held = set()
    for event in events if since else ():
        done = event.undoes or event
        tables = [number for number, at in since.items() if at <= done.at + SKEW]
        if tables and fact_of(done).gives_away(tables):
            held.add(event)
    return held


def cite(run: Run, event: Event) -> str:
    """An event as a refusal names it."""
    tournament = run.tournament
    return _("#{sequence} ({who}, {at:%H:%M}): {what}").format(
        sequence=event.sequence,
        who=event.actor_name,
        at=event.at.astimezone(tournament.zone),
        what=tell(run.caller.actor, tournament, [event])[0].sentence,
    )
