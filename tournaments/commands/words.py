"""Turning events, which hold only ids, into sentences."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from django.db.models import Min, Q
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Role
from tables import world
from tables.models import DelayedFrame
from tournaments.commands.facts import fact_of
from tournaments.models import Event, Stint, Tournament
from tournaments.rules.clock import SKEW

if TYPE_CHECKING:
    from tournaments.commands.run import Run

MOST_LISTED = 4
Item = TypeVar("Item")


class Words:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.money = tournament.money
        self._entries: dict[int, str] = {}
        self._occupants: dict[int, str] = {}
        self._sign_ups: dict[int, str] = {}

    def sign_up(self, sign_up_id: int) -> str:
        return self._sign_ups.setdefault(sign_up_id, "")

    def entry(self, entry_id: int) -> str:
        return self._entries.setdefault(entry_id, "")

    def occupant(self, occupant_id: int) -> str:
        return self._occupants.setdefault(occupant_id, "")

    def entries(self, entry_ids: Sequence[int]) -> str:
        return self.join(entry_ids, self.entry)

    def join(self, items: Sequence[Item], say: Callable[[Item], str], separator: str = ", ") -> str:
        said = [say(item) for item in items[:MOST_LISTED]]
        if len(items) > MOST_LISTED:
            said[-1] = _("{count:,} more").format(count=len(items) - MOST_LISTED + 1)
        if len(said) < 2:
            return "".join(said)
        return _("{most} and {last}").format(most=separator.join(said[:-1]), last=said[-1])

    def load_names(self) -> None:
        if self._sign_ups:
            self._sign_ups |= self.tournament.sign_ups.filter(pk__in=self._sign_ups).values_list(
                "pk", "name"
            )
        if not (self._entries or self._occupants):
            return
        named = Q(entry__in=self._entries) | Q(occupant__in=self._occupants)
        for stint in Stint.objects.filter(named).select_related("entry__player"):
            self._entries[stint.entry_id] = self._occupants[stint.occupant_id] = stint.entry.label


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
    frames = DelayedFrame.objects.filter(table__room__in=rooms, visible_at__gt=world.now())
    behind = frames.exclude(table__number=actor.table or 0).values_list("table__number")
    since = dict(behind.annotate(Min("made_at")))
    held = set()
    for event in events if since else ():
        done = event.undoes or event
        tables = [number for number, at in since.items() if at <= done.at + SKEW]
        if tables and fact_of(done).gives_away(tables):
            held.add(event)
    return held


def cite(run: "Run", event: Event) -> str:
    """An event as a refusal names it."""
    tournament = run.tournament
    return _("#{sequence} ({who}, {at:%H:%M}): {what}").format(
        sequence=event.sequence,
        who=event.actor_name,
        at=event.at.astimezone(tournament.zone),
        what=tell(run.caller.actor, tournament, [event])[0].sentence,
    )
