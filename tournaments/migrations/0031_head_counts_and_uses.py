"""Fill in each tournament's head count, and the features that it has rows for."""

from typing import Any

from django.db import migrations
from django.db.models import Count, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce


def fill_in(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name).objects.all()

    def count(entries: Any) -> Coalesce:
        mine = entries.filter(tournament=OuterRef("pk")).values("tournament")
        return Coalesce(Subquery(mine.annotate(count=Count("id")).values("count")), 0)

    tournaments, valid = (
        rows("tournaments.Tournament"),
        rows("tournaments.Entry").filter(void=False),
    )
    tournaments.update(entry_count=count(valid), players_left=count(valid.filter(bust_order=None)))
    watched = rows("tables.Table").filter(
        Q(scored=True)
        | Q(delay_seconds__gt=0)
        | Q(delayed_until__isnull=False)
        | Q(hands_dealt__gt=0)
    )
    flights = rows("tournaments.Flight")
    reported = rows("tournaments.Stint").filter(own_count__isnull=False)
    for flag, found in {
        1: rows("tournaments.Deal"),
        2: rows("tournaments.SignUp"),
        4: rows("tournaments.Call"),
        8: rows("tournaments.Penalty"),
        16: rows("tournaments.Ruling"),
        32: flights.filter(pk__in=reported.values("flight")),
        64: flights.filter(room__in=watched.values("room")),
    }.items():
        tournaments.filter(pk__in=found.values("tournament")).update(used=F("used").bitor(flag))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0030_stored_results")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
