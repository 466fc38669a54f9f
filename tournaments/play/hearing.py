"""Holding a dealt table while none of its players can be heard, so that an outage folds nobody."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from live import presence
from tables.models import Occupant
from tournaments.models import Flight
from tournaments.rules.clock import SKEW
from tournaments.state.live_tables.presence_names import player_name, room_name
from tournaments.state.live_tables.table import TournamentTable

SILENCE = timedelta(seconds=10)
FRESH = timedelta(seconds=presence.PING_SECONDS + 1)
LISTEN_AGAIN = timedelta(seconds=1)
PATIENCE = timedelta(minutes=5)  # or a table could dodge the blinds by going dark


def listen(live: TournamentTable) -> bool:
    """Hold or release a hand that waits for a person. Says whether they may be timed out now."""
    table, now = live.table, live.now
    assert table.waiting_since is not None
    here, elsewhere = _last_heard(live)
    if here and now - here <= SILENCE:
        table.unheard_until = None
        if table.unheard:
            _set_unheard(live, False)
            live.restart_the_wait()
        return here > table.waiting_since and now - here <= FRESH
    if not (table.unheard or table.unheard_until) and now - table.waiting_since <= SILENCE:
        return False
    others_play_on = elsewhere and now - elsewhere <= SILENCE
    until = (table.unheard_until or now + PATIENCE) if others_play_on else None
    live.changed |= until != table.unheard_until
    table.unheard_until = until
    _set_unheard(live, until is None or now < until)
    return not table.unheard


def silent(live: TournamentTable) -> list[Occupant]:
    """Those at the table who are playing, and cannot be heard."""
    playing = _playing(live)
    heard = presence.last_heard(playing)
    return [who for name, who in playing.items() if not _is_recent(heard[name], live.now)]


def _playing(live: TournamentTable) -> dict[str, Occupant]:
    """The people who are not sitting out. No device has claimed a bot's seat."""
    people = (who for who in live.occupants.values() if who.claimed_at and not who.sitting_out)
    return {player_name(live.tournament, who.pk): who for who in people}


def is_anybody_in(flight: Flight, now: datetime) -> bool:
    name = room_name(flight.tournament, flight.room_id)
    return _is_recent(presence.last_heard([name])[name], now)


def _is_recent(heard: presence.Heard, now: datetime) -> bool:
    last = _latest(heard, now)
    return last is not None and now - last <= SILENCE


def _set_unheard(live: TournamentTable, unheard: bool) -> None:
    if live.table.unheard != unheard:
        live.table.unheard = unheard
        live.changed = live.news_for_the_floor = True


def _last_heard(live: TournamentTable) -> tuple[datetime | None, datetime | None]:
    """Anybody at this table, and anybody in the room."""
    tournament = live.tournament
    people = [player_name(tournament, who.pk) for who in live.occupants.values()]
    heard = presence.last_heard([*people, whole_room := room_name(tournament, live.room.pk)])
    room = heard.pop(whole_room)
    playing = (heard[name] for name in _playing(live))
    # After a restart nobody has been heard yet, and they must be taken to be on phones.
    on_phones = sum(bool(each.over_the_network or not each.on_this_machine) for each in playing)
    # A host who plays on the laptop itself says nothing of the Wi-Fi that the others need.
    here = [each.over_the_network for each in heard.values()]
    here += [] if on_phones else [each.on_this_machine for each in heard.values()]
    elsewhere = room if on_phones < 2 else [room.over_the_network]
    return _latest(here, live.now), _latest(elsewhere, live.now)


def _latest(moments: Iterable[datetime | None], now: datetime) -> datetime | None:
    """Less any from before the server's time went back."""
    return max((each for each in moments if each and each <= now + SKEW), default=None)
