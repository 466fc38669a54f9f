"""What a table needs from its tournament before each hand: whether to deal, and at what stakes."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from engine.stakes import Stakes
from engine.translation import phrase_noop
from tables.rules.next_hand import Conditions
from tournaments.models import Tournament
from tournaments.rules import places, structure
from tournaments.state import rooms
from tournaments.state.standings import Standings


class Hold(models.TextChoices):
    """Why no hand is being dealt."""

    NOT_STARTED = "not_started", phrase_noop("Waiting for the clock to start")
    BREAK = "break", phrase_noop("On a break")
    PAUSED = "paused", phrase_noop("The clock is paused")
    PLAYERS = "players", phrase_noop("Waiting for players")
    EVERYONE_AWAY = "everyone_away", phrase_noop("Everyone is sitting out")
    MOVES = "moves", phrase_noop("Waiting for the other tables")
    HAND_FOR_HAND = "hand_for_hand", phrase_noop("Hand-for-hand: waiting for the other tables")
    FLOOR = "floor", phrase_noop("The floor is holding this table")
    REBUY = "rebuy", phrase_noop("Waiting for a player to rebuy")
    FINISHED = "finished", phrase_noop("The tournament is over")


def hold_by_the_clock(tournament: Tournament, now: datetime) -> Hold | None:
    """Return why the clock stops every table from dealing, or None if it does not."""
    clock = tournament.flight.clock_at(now)
    if tournament.finished_at:
        return Hold.FINISHED
    if not clock.started:
        return Hold.NOT_STARTED
    # A break that is the structure's last row stops play only until it reaches 0:00.
    if tournament.levels[clock.position].is_break and clock.remaining_ms:
        return Hold.BREAK
    if synced := tournament.flight.synced_hand:
        return (Hold.PAUSED if synced.paused else None) if synced.playing else Hold.HAND_FOR_HAND
    return None if clock.running else Hold.PAUSED


def stakes_at(tournament: Tournament, now: datetime) -> Stakes:
    """Return the level's stakes, before any rotation of games changes them."""
    level = level_at(tournament, now)
    blinds = level.small_blind, level.opening_bet
    return Stakes(*blinds, level.ante, level.ante_kind, level.betting, *level.limits)


def level_at(tournament: Tournament, now: datetime) -> structure.Level:
    """The level in play, or during a break the next."""
    return structure.in_force(tournament.levels, tournament.flight.clock_at(now).position)


def why_not_scored(tournament: Tournament, now: datetime) -> str:
    """Empty during Hold'em."""
    game = level_at(tournament, now).game
    return game and _("The game is {game}, and the app scores only Hold’em.").format(game=game)


def conditions_at(tournament: Tournament, now: datetime) -> Conditions:
    room = tournament.flight.room
    chip = 1 if room.dealt else tournament.chips_at(now)[0]
    field = _field(tournament)
    in_the_money = places.in_the_money(field.left, field.paid)
    return Conditions(
        stakes_at(tournament, now),
        room.house_rules(chip),
        room.rotation,
        last_two=field.left == 2,
        in_the_money=in_the_money or tournament.bounty_minor > 0,  # TDA 2026 rule 22
    )


def any_move_due(tournament: Tournament) -> bool:
    return _field(tournament).move_due


def any_penalty(tournament: Tournament) -> bool:
    return _field(tournament).penalty


class _Field(NamedTuple):
    left: int
    paid: int
    move_due: bool
    penalty: bool


def _field(tournament: Tournament) -> _Field:
    return _field_at(tournament, tournament.flight.pk, tournament.epoch, tournament.version)


# Every deal needs this and only a command changes it. The last three arguments are the cache key.
@lru_cache(maxsize=64)
def _field_at(tournament: Tournament, flight_id: int, epoch: str, version: int) -> _Field:
    left, paid = Standings(tournament).money_line
    due = rooms.proposals(tournament.flight)
    return _Field(left, paid, bool(due), tournament.penalties.unfinished().exists())
