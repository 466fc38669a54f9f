"""Holding a dealt table while all its players are disconnected, so that an outage folds nobody.

A player is "heard" whenever their device sends a request or answers a ping (`live.presence`).
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from live import presence
from tables.models import Occupant
from tournaments.models import Flight
from tournaments.rules.clock import SKEW
from tournaments.state.live_tables.presence_names import player_name, room_name
from tournaments.state.live_tables.table import TournamentTable

SILENCE = timedelta(seconds=10)  # a device that is not heard for longer is disconnected
JUST_HEARD = timedelta(seconds=presence.PING_SECONDS + 1)
CHECK_AGAIN = timedelta(seconds=1)
# While other tables play on, a hold has this limit. Otherwise a table could avoid the blinds by
# switching its phones off.
LONGEST_HOLD = timedelta(minutes=5)


def check_connections(live: TournamentTable) -> bool:
    """Hold or release a hand that waits for a person. Returns whether they may be timed out."""
    table, now = live.table, live.now
    assert table.waiting_since is not None
    here, elsewhere = _last_heard(live)
    if here and now - here <= SILENCE:
        table.unheard_until = None
        if table.unheard:
            _set_unheard(live, False)
            live.restart_timer()
        return here > table.waiting_since and now - here <= JUST_HEARD
    if not (table.unheard or table.unheard_until) and now - table.waiting_since <= SILENCE:
        return False
    others_play_on = elsewhere and now - elsewhere <= SILENCE
    until = (table.unheard_until or now + LONGEST_HOLD) if others_play_on else None
    live.changed |= until != table.unheard_until
    table.unheard_until = until
    _set_unheard(live, until is None or now < until)
    return not table.unheard


def disconnected_players(live: TournamentTable) -> list[Occupant]:
    """The players at the table who are not sitting out, and have not been heard lately."""
    playing = _playing(live)
    heard = presence.last_heard(playing)
    return [occupant for name, occupant in playing.items() if not _is_recent(heard[name], live.now)]


def is_anybody_connected(flight: Flight, now: datetime) -> bool:
    name = room_name(flight.tournament, flight.room_id)
    return _is_recent(presence.last_heard([name])[name], now)


def _playing(live: TournamentTable) -> dict[str, Occupant]:
    """The people who are not sitting out, by presence name. Bots never claim a seat."""
    people = (
        occupant
        for occupant in live.occupants.values()
        if occupant.claimed_at and not occupant.sitting_out
    )
    return {player_name(live.tournament, occupant.pk): occupant for occupant in people}


def _is_recent(heard: presence.Heard, now: datetime) -> bool:
    last = _latest(heard, now)
    return last is not None and now - last <= SILENCE


def _set_unheard(live: TournamentTable, unheard: bool) -> None:
    if live.table.unheard != unheard:
        live.table.unheard = unheard
        live.changed = live.news_for_the_floor = True


def _last_heard(live: TournamentTable) -> tuple[datetime | None, datetime | None]:
    """When anybody at this table was last heard, and when anybody in the room was."""
    tournament = live.tournament
    people = [player_name(tournament, occupant.pk) for occupant in live.occupants.values()]
    heard = presence.last_heard([*people, whole_room := room_name(tournament, live.room.pk)])
    room = heard.pop(whole_room)
    playing = (heard[name] for name in _playing(live))
    # After a restart nobody has been heard yet, so anyone unheard is assumed to be on a phone.
    on_phones = sum(
        bool(device.over_the_network or not device.on_this_machine) for device in playing
    )
    # Hearing a host who plays on the server's own laptop does not prove that the Wi-Fi works.
    here = [device.over_the_network for device in heard.values()]
    here += [] if on_phones else [device.on_this_machine for device in heard.values()]
    elsewhere = room if on_phones < 2 else [room.over_the_network]
    return _latest(here, live.now), _latest(elsewhere, live.now)


def _latest(moments: Iterable[datetime | None], now: datetime) -> datetime | None:
    """The latest time, ignoring any in the future because the server's clock has gone back."""
    return max((moment for moment in moments if moment and moment <= now + SKEW), default=None)
