"""Finding the tables whose hands can be followed."""

from django.db.models import Q, QuerySet

from tables import time_and_random
from tables.models import DelayedFrame, Table
from tournaments.models import Tournament


def tracked_tables(tournament: Tournament) -> QuerySet[Table]:
    """The scored or dealt tables, with any broken one whose delayed play is still being shown."""
    room, now = tournament.flight.room, time_and_random.now()
    if room.dealt:
        return room.tables.filter(size__gt=0).order_by("number")
    catching_up = DelayedFrame.objects.filter(table__room=room, visible_at__gt=now).values("table")
    return room.tables.filter(Q(size__gt=0) | Q(pk__in=catching_up), scored=True).order_by("number")
