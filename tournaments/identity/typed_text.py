"""Blanking an erased player's name and contact details in notes, reasons and other typed text."""

import json
from collections.abc import Collection
from typing import Any

from django.db.models import CharField, Q, QuerySet, TextField

from accounts.models import StoredAnswer
from tables.models import DelayedFrame
from tournaments.floor.commands.rulings import search_key_of
from tournaments.identity import player_records
from tournaments.identity.mentions import Mentions, is_poker_talk
from tournaments.log.facts import KINDS, kinds_where
from tournaments.models import (
    Call,
    Entry,
    Event,
    Flight,
    Look,
    Player,
    Ruling,
    SignUp,
    Tournament,
    Upload,
)


def blank_mentions(
    player: Player, sign_ups: list[SignUp], attended: set[Tournament]
) -> set[Tournament]:
    """Blank the player's name and contact details in everything that staff have typed.

    Looser matches, such as a first name alone, count only in the tournaments that the player
    attended. Returns the other tournaments whose screens have changed.
    """
    names = {player.name, *(sign_up.name for sign_up in sign_ups)}
    unambiguous = Mentions.unambiguous(player, (sign_up.email for sign_up in sign_ups))
    by_name = unambiguous.and_names([player.label, *names])
    by_nickname = by_name.and_names([] if is_poker_talk(player.nickname) else [player.nickname])
    by_slug = {}
    for tournament in attended:
        others = tournament.entries.exclude(player=player).exclude(player=None)
        others_words = set("".join(others.values_list("player__search_key", flat=True)).split())
        by_slug[tournament.slug] = by_nickname.and_parts_of(names, others_words)
        _blank_typed_in(Tournament.objects.filter(pk=tournament.pk), by_slug[tournament.slug])
        frames = DelayedFrame.objects.filter(table__room__in=tournament.flights.values("room"))
        _blank(frames, by_name, "state")
    for pk in _blank(Player.objects.exclude(pk=player.pk), unambiguous, "notes"):
        player_records.update_stored_answers(pk, Player.objects.get(pk=pk))
    for _key, rows in player_records.rows_of(player):
        if rows.model not in (Entry, SignUp):  # such as a league's adjustments
            _blank(rows, by_nickname.and_parts_of(names, ()), *_text_fields(rows))
            _blank(rows.model._base_manager.all(), unambiguous, *_text_fields(rows))
    _blank_answers(player, by_name, by_slug)
    elsewhere = _blank_typed_in(Tournament.objects.exclude(slug__in=by_slug), unambiguous)
    return elsewhere | _blank_looks(unambiguous)


def _blank_looks(mentions: Mentions) -> set[Tournament]:
    """Blank the looks' tickers and captions. Returns the tournaments whose screens have changed."""
    tickers = _blank(Look.objects.all(), mentions, "ticker")
    captions = _blank(Upload.objects.all(), mentions, "caption")
    changed = Q(look__in=tickers) | Q(look__uploads__in=captions)
    return set(Tournament.objects.filter(changed, finished_at=None))


def _blank_typed_in(tournaments: QuerySet[Tournament], mentions: Mentions) -> set[Tournament]:
    """Blank these tournaments' notes, reasons and facts. Returns those whose screens changed."""
    in_these = Q(tournament__in=tournaments)
    _blank(Call.objects.filter(in_these), mentions, "note")
    ruled = _blank(Ruling.objects.filter(in_these), mentions, "note", "decision")
    logged = _blank(Event.objects.filter(in_these).exclude(reason=""), mentions, "reason")
    for ruling in Ruling.objects.filter(Q(pk__in=ruled) | Q(event__in=logged)):
        Ruling.objects.filter(pk=ruling.pk).update(search_key=search_key_of(ruling))
    with_text = Event.objects.filter(in_these, kind__in=kinds_where(lambda kind: kind.typed_fields))
    for pk, kind, data in with_text.values_list("pk", "kind", "data"):
        if (blanked := _blanked_fact(mentions, KINDS[kind].typed_fields, data)) != data:
            Event.objects.filter(pk=pk).update(data=blanked)
    noted = _blank(tournaments, mentions, "staff_notes")
    announced = _blank(Flight.objects.filter(in_these), mentions, "announcement", "ticker")
    return set(Tournament.objects.filter(Q(pk__in=noted) | Q(flights__in=announced)))


def _blanked_fact(mentions: Mentions, fields: Collection[str], data: Any, key: str = "") -> Any:
    if isinstance(data, dict):
        return {name: _blanked_fact(mentions, fields, value, name) for name, value in data.items()}
    return mentions.blanked(data) if key in fields else data


def _blank_answers(player: Player, by_name: Mentions, by_slug: dict[str, Mentions]) -> None:
    """Blank the answers stored for retries. Deleting one would let its command run again."""
    for slug, mentions in by_slug.items():
        _blank(StoredAnswer.objects.filter(answer__slug=slug), mentions, "answer")
    named = Q(pk=None)
    for text in filter(None, (player.name, player.email, player.phone)):
        # SQLite keeps JSON with its accents escaped, and PostgreSQL does not.
        named |= Q(answer__icontains=text) | Q(answer__icontains=json.dumps(text)[1:-1])
    elsewhere = StoredAnswer.objects.filter(named).exclude(answer__has_key="nickname")
    _blank(elsewhere, by_name, "answer")


def _text_fields(rows: QuerySet[Any]) -> list[str]:
    """The names of the model's free-text fields."""
    return [
        field.name
        for field in rows.model._meta.fields
        if isinstance(field, CharField | TextField) and not (field.choices or field.unique)
    ]


def _blank(rows: QuerySet[Any], mentions: Mentions, *fields: str) -> list[int]:
    """Returns the ids of the rows that had a mention."""
    changed = []
    for field in fields:
        for pk, value in rows.values_list("pk", field):
            if value and (blanked := mentions.blanked(value)) != value:
                rows.filter(pk=pk).update(**{field: blanked})
                changed.append(pk)
    return changed
