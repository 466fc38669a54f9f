"""A feature that has rows must be marked as used, or commands and pages would overlook them."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet

from tables.models import Table
from tournaments.models import Stint, Tournament, Use


def differences(tournament: Tournament) -> Iterator[str]:
    flights = tournament.all_flights
    watched = Q(scored=True) | Q(delay_seconds__gt=0) | Q(hands_dealt__gt=0, room__dealt=False)
    rows: dict[Use, QuerySet[Any]] = {
        Use.DEALS: tournament.deals.all(),
        Use.SIGN_UPS: tournament.sign_ups.all(),
        Use.CALLS: tournament.calls.all(),
        Use.PENALTIES: tournament.penalties.all(),
        Use.RULINGS: tournament.rulings.all(),
        Use.OWN_COUNTS: Stint.objects.filter(flight__in=flights, own_count__isnull=False),
        Use.WATCHED_TABLES: Table.objects.filter(watched, room__in=[each.room for each in flights]),
    }
    for feature, found in rows.items():
        if not tournament.uses(feature) and found.exists():
            yield f"it is not marked as using {feature.name}, but it does"
