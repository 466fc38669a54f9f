"""Who is barred on a given day, and who might be taken for them."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from common.bulk import batches
from players.models import Bar, Player

WESTERNMOST = timedelta(hours=-12)


def in_force(day: date | None = None) -> QuerySet[Bar]:
    """The bars in force on this day, with the longest last.

    The directory has no time zone, so with no day it gives those that are in force anywhere.
    """
    day = day or earliest_today()
    unlifted = Bar.objects.filter(Q(until=None) | Q(until__gte=day), lifted_at=None)
    return unlifted.select_related("player").order_by(F("until").asc(nulls_last=True), "id")


def earliest_today() -> date:
    """Today's date in the time zone that is furthest behind."""
    return (timezone.now() + WESTERNMOST).date()


def by_player(players: Iterable[Player | None], day: date | None = None) -> dict[int, Bar]:
    """Each barred player's bar, by player id. If a merge left a player two, the longer counts."""
    ids = (player.pk for player in players if player and player.pk)
    return {
        bar.player_id: bar
        for batch in batches(ids)
        for bar in in_force(day).filter(player__in=batch)
    }


def lookalikes(players: Sequence[Player], day: date | None = None) -> list[Bar | None]:
    """For each player, the bar on somebody else with the same name or member number, if any."""
    alike: dict[tuple[str, str], Bar] = {}
    for key in ("name_key", "member_key"):
        for batch in batches({getattr(player, key) for player in players} - {""}):
            matching = in_force(day).filter(**{f"player__{key}__in": batch})
            alike |= {(key, getattr(bar.player, key)): bar for bar in matching}
    bars = (
        alike.get(("member_key", player.member_key)) or alike.get(("name_key", player.name_key))
        for player in players
    )
    return [
        bar if bar and bar.player_id != player.pk else None
        for player, bar in zip(players, bars, strict=True)
    ]
