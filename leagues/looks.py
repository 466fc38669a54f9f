"""Choosing the venue's look that heads a league's pages."""

from typing import Any

from tournaments.models import Look, Tournament


def look_for_pages(**filters: Any) -> Look | None:
    """Return the look of the newest public tournament that matches `filters` and has a look.

    Failing that, return the only look, if there is exactly one.
    """
    branded = Tournament.objects.filter(public=True, look__isnull=False, **filters).order_by("-id")
    look_id = branded.values_list("look", flat=True).first() or Look.default_id()
    return Look.objects.filter(pk=look_id).first() if look_id else None
