"""Working out past nights when the server starts, so that no visitor has to wait for them all."""

import time
from contextlib import closing, suppress
from threading import Thread

from django.db import Error, connection

from common.transactions import reading
from leagues import outcomes
from leagues.models import Night
from live.priority import giving_way
from tournaments.models import Tournament


def start() -> None:
    Thread(target=_run_in_background, name="past nights", daemon=True).start()


def work_out_past_nights() -> None:
    """Fill the cache of results, starting with the newest night.

    After each night, rest for as long as it took, because a room's phones may all be reconnecting.
    """
    played = Night.objects.filter(tournament__finished_at__isnull=False).order_by("-tournament")
    for pk in list(played.values_list("tournament", flat=True)):
        began = time.thread_time()
        with giving_way(), reading():
            for tournament in Tournament.objects.filter(pk=pk):
                outcomes.of_tournament(tournament)
        time.sleep(time.thread_time() - began)


def _run_in_background() -> None:
    # A database error does no harm here, since a page works out any night that is not cached.
    with suppress(Error), closing(connection):
        work_out_past_nights()
