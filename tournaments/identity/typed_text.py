"""Blanking an erased player's name and contact details in notes, reasons and other typed text.

Finding the mentions reads every text, so it takes no lock. `apply` then changes only those rows.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db.models import CharField, Model, Q, QuerySet, TextField

from accounts.models import StoredAnswer, tournament_slug_of
from common.bulk import batches
from tables.models import DelayedFrame
from tournaments.floor.commands.rulings import search_key_of
from tournaments.identity import player_records
from tournaments.identity.mentions import Mentions, is_poker_talk
from tournaments.log.facts import KINDS, kinds_where
from tournaments.models import (
    Call,
    Entry,
    Event,
    Festival,
    Flight,
    Look,
    Player,
    Ruling,
    SavedStructure,
    SignUp,
    Tournament,
    Upload,
)

Blank = Callable[[Mentions, Any], Any]


@dataclass(frozen=True, slots=True)
class Blanking:
    """One field that has a mention."""

    model: type[Model]
    pk: int
    field: str
    blanked: Callable[[Any], Any]


@dataclass
class TypedText:
    """Finds the player's name and contact details in everything that staff have typed.

    Looser matches, such as a first name alone, count only in the tournaments that they attended.
    """

    player: Player
    sign_ups: list[SignUp]
    attended: Collection[int]  # tournament ids
    _by_tournament: dict[int, Mentions] = field(default_factory=dict)

    def __post_init__(self) -> None:
        player, emails = self.player, (sign_up.email for sign_up in self.sign_ups)
        self.names = {player.name, *(sign_up.name for sign_up in self.sign_ups)}
        self.unambiguous = Mentions.unambiguous(player, emails)
        self.by_name = self.unambiguous.and_names([player.label, *self.names])
        self.by_nickname = self.by_name.and_names(
            [] if is_poker_talk(player.nickname) else [player.nickname]
        )
        self.widest = self.by_nickname.and_parts_of(self.names, ())

    def in_the_house(self) -> Iterator[Blanking]:
        """The mentions outside any tournament."""
        unambiguous = self.unambiguous
        yield from _find(Player.objects.exclude(pk=self.player.pk), unambiguous, "notes")
        for _key, rows in player_records.rows_of(self.player):
            if rows.model not in (Entry, SignUp):  # such as a league's adjustments
                yield from _find(rows, self.widest, *_text_fields(rows))
                yield from _find(rows.model._base_manager.all(), unambiguous, *_text_fields(rows))
        yield from _find(
            SavedStructure.objects.all(), unambiguous, "structure", how=_within("note")
        )
        yield from _find(Festival.objects.all(), unambiguous, "description")
        yield from _find(Look.objects.all(), unambiguous, "ticker")
        yield from _find(Look.objects.all(), unambiguous, "display", how=_within("text"))
        yield from _find(Upload.objects.all(), unambiguous, "caption")

    def in_tournaments(self, tournaments: QuerySet[Tournament]) -> Iterator[Blanking]:
        """The mentions in these tournaments' notes, reasons and facts."""
        in_these = Q(tournament__in=tournaments)
        events = Event.objects.filter(in_these)
        yield from self._find(Call.objects.filter(in_these), "note")
        yield from self._find(Ruling.objects.filter(in_these), "note", "decision")
        yield from self._find(Flight.objects.filter(in_these), "announcement", "ticker")
        yield from self._find(events.exclude(reason=""), "reason")
        with_text = events.filter(kind__in=kinds_where(lambda kind: kind.typed_fields))
        for kind in set(with_text.values_list("kind", flat=True)):
            yield from self._find(
                events.filter(kind=kind), "data", how=_within(*KINDS[kind].typed_fields)
            )
        yield from self._find(tournaments, "staff_notes", "description", "venue_address")
        yield from self._find(tournaments, "display", how=_within("text"))
        yield from self._find(tournaments, "structure", how=_within("note"))
        rooms = Flight.objects.filter(in_these, tournament__in=self.attended).values("room")
        yield from _find(DelayedFrame.objects.filter(table__room__in=rooms), self.by_name, "state")

    def in_answers(self, answers: QuerySet[StoredAnswer]) -> Iterator[Blanking]:
        """The answers stored for retries. Deleting one would let its command run again."""
        by_slug = defaultdict(list)
        for pk, slug in answers.filter(answer__has_key="slug").values_list("pk", "answer__slug"):
            by_slug[tournament_slug_of(str(slug))].append(pk)
        for pk, slug in Tournament.objects.filter(slug__in=by_slug).values_list("pk", "slug"):
            for ids in batches(by_slug[slug] if pk in self.attended else ()):
                yield from _find(answers.filter(pk__in=ids), self._mentions_in(pk), "answer")
        named, player = Q(pk=None), self.player
        for text in filter(None, (player.name, player.email, player.phone)):
            # SQLite keeps JSON with its accents escaped, and PostgreSQL does not.
            named |= Q(answer__icontains=text) | Q(answer__icontains=json.dumps(text)[1:-1])
        yield from _find(
            answers.filter(named).exclude(answer__has_key="nickname"), self.by_name, "answer"
        )

    def _find(
        self, rows: QuerySet[Any], *fields: str, how: Blank = Mentions.blanked
    ) -> Iterator[Blanking]:
        owner = "pk" if rows.model is Tournament else "tournament"
        for name in fields:
            for pk, tournament, value in rows.values_list("pk", owner, name).iterator():
                if value and how(self.widest, value) != value:  # rare, so only then ask who played
                    mentions = self._mentions_in(tournament)
                    if how(mentions, value) != value:
                        yield Blanking(rows.model, pk, name, partial(how, mentions))

    def _mentions_in(self, tournament: int) -> Mentions:
        if tournament not in self.attended:
            return self.unambiguous
        if tournament not in self._by_tournament:
            others = Entry.objects.filter(tournament=tournament, player__isnull=False).exclude(
                player=self.player
            )
            words = set("".join(others.values_list("player__search_key", flat=True)).split())
            self._by_tournament[tournament] = self.by_nickname.and_parts_of(self.names, words)
        return self._by_tournament[tournament]


def apply(blankings: Iterable[Blanking]) -> set[int]:
    """Blank each field as it is now. Returns the ids of the tournaments whose screens change."""
    changed: dict[type[Model], set[int]] = defaultdict(set)
    for each in blankings:
        row = each.model._base_manager.filter(pk=each.pk)
        for value in row.select_for_update(no_key=True).values_list(each.field, flat=True):
            row.update(**{each.field: each.blanked(value)})
            changed[each.model].add(each.pk)
    for ruling in Ruling.objects.filter(Q(pk__in=changed[Ruling]) | Q(event__in=changed[Event])):
        Ruling.objects.filter(pk=ruling.pk).update(search_key=search_key_of(ruling))
    for other in Player.objects.filter(pk__in=changed[Player]):
        player_records.update_stored_answers(other.pk, other)
    announced = Flight.objects.filter(pk__in=changed[Flight]).values_list("tournament", flat=True)
    looks = Look.objects.filter(Q(pk__in=changed[Look]) | Q(uploads__in=changed[Upload]))
    branded = Tournament.objects.filter(look__in=looks, finished_at=None)
    return {*changed[Tournament], *announced, *branded.values_list("pk", flat=True)}


def _find(
    rows: QuerySet[Any], mentions: Mentions, *fields: str, how: Blank = Mentions.blanked
) -> Iterator[Blanking]:
    for name in fields:
        for pk, value in rows.values_list("pk", name).iterator():
            if value and how(mentions, value) != value:
                yield Blanking(rows.model, pk, name, partial(how, mentions))


def _within(*keys: str) -> Blank:
    """Blanks only these keys of a JSON value, at any depth."""

    def blanked(mentions: Mentions, data: Any, key: str = "") -> Any:
        if isinstance(data, dict):
            return {name: blanked(mentions, value, name) for name, value in data.items()}
        if isinstance(data, list) and key not in keys:
            return [blanked(mentions, value) for value in data]
        return mentions.blanked(data) if key in keys else data

    return blanked


def _text_fields(rows: QuerySet[Any]) -> list[str]:
    """The names of the model's free-text fields."""
    return [
        field.name
        for field in rows.model._meta.fields
        if isinstance(field, CharField | TextField) and not (field.choices or field.unique)
    ]
