"""What the age benchmark does inside an installation, where the API gives no way."""

import re
import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.db import connection
from django.db.models import F, OuterRef, Subquery
from django.urls import get_resolver

from accounts.models import StoredAnswer
from backups import contents, rolling, storage
from tournaments.models import Entry, Event, Player, Tournament
from tournaments.reports import summaries

A_WEEK_OF_ANSWERS = 1000  # to retries, which are kept for that long


def move_into_the_past() -> None:
    """The nights were all played just now. Move each to the day that it was set for."""
    Tournament.objects.update(
        created_at=F("starts_at"), finished_at=F("starts_at") + timedelta(hours=4)
    )
    start = Subquery(Tournament.objects.filter(pk=OuterRef("tournament")).values("starts_at"))
    Event.objects.update(at=start)
    Entry.objects.update(created_at=start)
    first = Entry.objects.filter(player=OuterRef("pk")).order_by("id").values("created_at")
    Player.objects.update(created_at=Subquery(first[:1]))
    expired = StoredAnswer.objects.order_by("-id").values_list("pk", flat=True)[A_WEEK_OF_ANSWERS:]
    StoredAnswer.objects.filter(pk__lte=next(iter(expired[:1]), 0)).delete()
    while Tournament.objects.exclude(summary_version=F("version")).exists():
        summaries.catch_up()  # as the worker would have, long ago


def analyse() -> None:
    connection.cursor().execute("ANALYZE")


def print_routes() -> None:
    def routes(patterns: list[Any], before: str) -> Iterator[str]:
        for each in patterns:
            route = before + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(each.pattern))
            yield from (
                routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]
            )

    print(*dict.fromkeys(routes(get_resolver().url_patterns, "/")), sep="\n")


def roll_twice() -> None:
    """Print the processor time of a rolling backup and of the next, and how many they wrote."""
    rolling.REST_RATIO, before = 0, len(storage.kept())
    cache.delete(rolling.LAST_ATTEMPT)
    for _backup in range(2):
        while not contents.write_mark():
            time.sleep(1)
        began = time.process_time()
        rolling.roll_if_due()
        print(time.process_time() - began, len(storage.kept()) - before)
        at, *rest = cache.get(rolling.LAST_ATTEMPT)
        cache.set(rolling.LAST_ATTEMPT, (at - rolling.EVERY, *rest))
        before = len(storage.kept())
