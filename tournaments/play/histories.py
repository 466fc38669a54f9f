"""Settled hands, as one viewer may see them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpResponse
from django.utils.functional import cached_property
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from accounts.models import Role
from common.failures import Missing
from engine import history
from engine.cards import Cards
from engine.phh import writing
from engine.state import Hand as HandState
from engine.visibility import View, open_view, public_view, seat_view
from live.priority import give_way
from tables import notes, records, time_and_random
from tables.models import DealtIn, Hand, HandAction
from tables.replayer import Replayer, replayer
from tournaments.models import Entry, Tournament
from tournaments.state.audience import Viewer
from tournaments.state.lookups import find_entry
from tournaments.state.standings import Standings

MOST_A_FILE = 2000


def settled(tournament: Tournament) -> QuerySet[Hand]:
    hands = Hand.objects.filter(table__room=tournament.flight.room_id).exclude(settled_at=None)
    return hands.select_related("table").order_by("settled_at", "id")


def visible(
    tournament: Tournament, viewer: Viewer, table: int | None = None, entry_id: int | None = None
) -> QuerySet[Hand]:
    """Oldest first. A delayed table's hands wait, except for the staff who watch it live."""
    hands, actor = settled(tournament), viewer.actor
    if not (actor and actor.may(Role.FLOOR, scope=tournament.address)):
        own_table = actor.table if actor and actor.works_at(tournament.address) else None
        hands = hands.filter(
            Q(visible_at__lte=time_and_random.now()) | Q(table__number=own_table or 0)
        )
    if table is not None:
        hands = hands.filter(table__number=table)
    if entry_id is not None:
        hands = hands.filter(players__occupant__stint__entry=entry_id)
    return hands


def with_players(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    players = DealtIn.objects.select_related("occupant__stint__entry__player").order_by("seat")
    return hands.prefetch_related(Prefetch("players", players))


def in_full(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    actions = Prefetch("actions", HandAction.objects.order_by("number"))
    return with_players(hands).prefetch_related(actions)


@dataclass
class History:
    tournament: Tournament
    record: Hand
    device: str = ""  # a player sees their own cards again on the device they were dealt to

    @cached_property
    def entries(self) -> dict[int, Entry]:
        return {each.seat: each.occupant.stint.entry for each in self.record.players.all()}

    @cached_property
    def names(self) -> dict[int, str]:
        return {seat: entry.label for seat, entry in self.entries.items()}

    @cached_property
    def own_seat(self) -> int | None:
        players = self.record.players.all() if self.device else ()
        return next((each.seat for each in players if each.device == self.device), None)

    @cached_property
    def outcome(self) -> records.Outcome:
        return records.Outcome.model_validate(self.record.result)

    @cached_property
    def _deck(self) -> Cards | None:
        """None at a scored table, or if it was sealed under another SECRET_KEY."""
        return records.deck_in(self.record.deck)

    @cached_property
    def _stored(self) -> tuple[Any, Cards | None, list[records.Row]]:
        rows = [each.action for each in self.record.actions.all()]
        deck = self._deck or records.stand_in_deck(self.record.public_deck) or None
        return self.record.setup, deck, rows

    @cached_property
    def states(self) -> list[HandState]:
        return list(records.states(*self._stored))

    @property
    def notes(self) -> list[tuple[int, str]]:
        return notes.of(*self._stored, self.names)

    @property
    def winners(self) -> list[str]:
        return [self.names[seat] for seat in self.outcome.won]

    @property
    def title(self) -> str:
        return _("{event}, table {table}, hand {hand}").format(
            event=self.tournament.title, table=self.record.table.number, hand=self.record.number
        )

    def view(self, hand: HandState) -> View:
        return seat_view(hand, self.own_seat) if self.own_seat and self._deck else public_view(hand)

    def text(self) -> str:
        return history.text(self.view(self.states[-1]), self.names, self.title, self.notes)

    def phh(self, every_card: bool = False) -> dict[str, Any]:
        last, day = self.states[-1], self.record.dealt_at.astimezone(self.tournament.zone)
        return writing.fields_of(
            open_view(last) if every_card and self._deck else self.view(last),
            self.names,
            event=self.tournament.title,
            year=day.year,
            month=day.month,
            day=day.day,
            table=self.record.table.number,
            hand=self.record.number,
        )

    def replayer(self, with_sums: bool) -> Replayer:
        return replayer(self.states, self.view, self.names, with_sums=with_sums, notes=self.notes)


def one(tournament: Tournament, viewer: Viewer, table: int, number: int) -> History:
    if found := in_full(visible(tournament, viewer, table).filter(number=number)).first():
        return History(tournament, found, viewer.device)
    raise Missing(_("There is no such hand, or it cannot be seen yet."))


def each_of(tournament: Tournament, hands: QuerySet[Hand], device: str = "") -> Iterator[History]:
    for hand in in_full(hands).iterator(500):
        give_way()
        yield History(tournament, hand, device)


def download(histories: Iterable[History], name: str, kind: str) -> HttpResponse:
    """`kind` is the file's ending: txt, phh for one hand, or phhs."""
    if kind == "txt":
        text = "\n\n".join(each.text() for each in histories)
    elif kind == "phh":
        text = "".join(writing.dumps(each.phh()) for each in histories)
    else:
        text = "".join(writing.dump_many(each.phh() for each in histories))
    disposition = content_disposition_header(True, f"{name}.{kind}")
    return HttpResponse(
        text, "text/plain; charset=utf-8", headers={"Content-Disposition": disposition}
    )


def may_have_aids(viewer: Viewer) -> bool:
    """Not while they are in a hand (TDA 2026 rule 5)."""
    return not (viewer.entry and DealtIn.objects.filter(occupant=viewer.entry.occupant, net=None))


class Habits(BaseModel):
    hands_played: int
    vpip: float | None = Field(description="Of the hands with a decision before the flop, 0 to 1")
    preflop_raise: float | None


def entry_as_seen(standings: Standings, entry_id: int) -> Entry:
    entry = find_entry(standings.tournament, entry_id)
    if standings.delayed.hides(entry):
        raise Missing(_("This tournament has no entry {id}.").format(id=entry_id))
    return standings.delayed.as_seen([entry])[0]


def habits(standings: Standings, entry: Entry, hands: QuerySet[Hand]) -> Habits | None:
    """None while the player is in, even on a later entry, since opponents could use them."""
    tournament, delayed = standings.tournament, standings.delayed
    still_in = delayed.still_in(tournament.entries.filter(number=entry.number))
    if (delayed or not tournament.finished_at) and still_in.exists():
        return None
    own = _hands_of(entry).filter(hand__in=hands.filter(result__void=False).values("pk"))
    played, decided, entered, raised = own.aggregate(
        played=Count("id"),
        decided=Count("vpip"),
        entered=Count("id", filter=Q(vpip=True)),
        opened=Count("id", filter=Q(raised=True)),
    ).values()
    return Habits(
        hands_played=played,
        vpip=entered / decided if decided else None,
        preflop_raise=raised / decided if decided else None,
    )


def stacks(entry: Entry, hands: QuerySet[Hand]) -> list[int]:
    """Before the player's first hand, and then after each."""
    own = _hands_of(entry).filter(hand__in=hands.values("pk")).order_by("hand")
    played = list(own.values_list("stack", "net"))
    return [stack for stack, _net in played[:1]] + [stack + (net or 0) for stack, net in played]


def _hands_of(entry: Entry) -> QuerySet[DealtIn]:
    return DealtIn.objects.filter(occupant__stint__entry=entry)
