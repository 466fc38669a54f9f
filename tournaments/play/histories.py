"""Settled hands, as one viewer may see them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpResponse
from django.utils.functional import cached_property
from django.utils.http import content_disposition_header

from accounts.models import Role
from common.failures import Missing
from engine import history
from engine.cards import Cards
from engine.phh import writing
from engine.state import Hand as HandState
from engine.translation import gettext as _
from engine.visibility import View, open_view, public_view, seat_view
from live.priority import give_way
from tables import records, ruling_notes, time_and_random
from tables.models import DealtIn, Hand, HandAction
from tables.replayer import Replayer, replayer
from tournaments.models import Entry, Tournament
from tournaments.state.audience import Viewer

MOST_A_FILE = 2000


def settled(tournament: Tournament) -> QuerySet[Hand]:
    hands = Hand.objects.filter(table__room=tournament.flight.room_id).exclude(settled_at=None)
    return hands.select_related("table").order_by("settled_at", "id")


def visible(
    tournament: Tournament, viewer: Viewer, table: int | None = None, entry_id: int | None = None
) -> QuerySet[Hand]:
    """The hands that this viewer may see, oldest first.

    A table's delay applies to everyone but the floor and that table's dealer.
    """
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
    """One settled hand, replayed from its rows."""

    tournament: Tournament
    record: Hand
    device: str = ""  # a player sees their own cards again on the device they were dealt to

    @cached_property
    def entries(self) -> dict[int, Entry]:
        return {player.seat: player.occupant.stint.entry for player in self.record.players.all()}

    @cached_property
    def names(self) -> dict[int, str]:
        return {seat: entry.label for seat, entry in self.entries.items()}

    @cached_property
    def own_seat(self) -> int | None:
        players = self.record.players.all() if self.device else ()
        return next((player.seat for player in players if player.device == self.device), None)

    @cached_property
    def outcome(self) -> records.Outcome:
        return records.Outcome.model_validate(self.record.result)

    @cached_property
    def _deck(self) -> Cards | None:
        """None at a scored table, or if it was sealed under another SECRET_KEY."""
        return records.deck_in(self.record.deck)

    @cached_property
    def _stored(self) -> tuple[Any, Cards | None, list[records.Row]]:
        """The set-up, deck and rows that `records.states` replays."""
        rows = [stored.action for stored in self.record.actions.all()]
        deck = self._deck or records.stand_in_deck(self.record.public_deck) or None
        return self.record.setup, deck, rows

    @cached_property
    def states(self) -> list[HandState]:
        return list(records.states(*self._stored))

    @property
    def notes(self) -> list[tuple[int, str]]:
        return ruling_notes.for_hand(*self._stored, self.names)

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


def find(tournament: Tournament, viewer: Viewer, table: int, number: int) -> History:
    if record := in_full(visible(tournament, viewer, table).filter(number=number)).first():
        return History(tournament, record, viewer.device)
    raise Missing(_("There is no such hand, or it cannot be seen yet."))


def iterate(tournament: Tournament, hands: QuerySet[Hand], device: str = "") -> Iterator[History]:
    for hand in in_full(hands).iterator(500):
        give_way()
        yield History(tournament, hand, device)


def download(histories: Iterable[History], name: str, kind: str) -> HttpResponse:
    """`kind` is the file's ending: txt, phh for one hand, or phhs."""
    if kind == "txt":
        text = "\n\n".join(hand.text() for hand in histories)
    elif kind == "phh":
        text = "".join(writing.dumps(hand.phh()) for hand in histories)
    else:
        text = "".join(writing.dump_many(hand.phh() for hand in histories))
    disposition = content_disposition_header(True, f"{name}.{kind}")
    return HttpResponse(
        text, "text/plain; charset=utf-8", headers={"Content-Disposition": disposition}
    )


def may_have_aids(viewer: Viewer) -> bool:
    """Whether the viewer may be shown odds. A player in a hand may not (TDA 2026 rule 5)."""
    return not (viewer.entry and DealtIn.objects.filter(occupant=viewer.entry.occupant, net=None))
