"""Working out past nights once the server starts, so that no visitor has to wait for them all."""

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
    Thread(target=_on_its_own_thread, name="past nights", daemon=True).start()


def _on_its_own_thread() -> None:
    with suppress(Error), closing(connection):  # a page works out whatever this has not
        work_out_past_nights()


def work_out_past_nights() -> None:
    """The newest first, for half of the time: a room's phones may all be reconnecting."""
    played = Night.objects.filter(tournament__finished_at__isnull=False).order_by("-tournament")
    for pk in list(played.values_list("tournament", flat=True)):
        began = time.thread_time()
        with giving_way(), reading():
            for tournament in Tournament.objects.filter(pk=pk):
                outcomes.of_tournament(tournament)
        time.sleep(time.thread_time() - began)
