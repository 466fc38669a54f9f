"""A room's habits. There is no setting for them: they are those of its newest tournament."""

from collections.abc import Mapping

from tournaments.models import Tournament
from tournaments.rules.terms import Terms


def newest() -> Tournament | None:
    return Tournament.objects.order_by("-id").first()


def habits(guessed: Mapping[str, str] | None = None) -> Terms:
    """Terms with only its currency, locale and time zone set. A new room has the guess."""
    kept = Tournament.objects.order_by("-id").values("currency", "locale", "time_zone").first()
    return Terms.model_validate(kept or guessed or {})
