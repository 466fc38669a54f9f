"""Which venue's look heads a league's pages."""

from typing import Any

from tournaments.models import Look, Tournament


def worn(**of: Any) -> Look | None:
    """That of the newest such public tournament that has one, or else the only look there is."""
    dressed = Tournament.objects.filter(public=True, look__isnull=False, **of).order_by("-id")
    look_id = dressed.values_list("look", flat=True).first() or Look.usual_id()
    return Look.objects.filter(pk=look_id).first() if look_id else None
