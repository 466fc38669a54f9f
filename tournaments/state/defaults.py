"""A room's habits. There is no setting for them: they are those of its newest tournament."""

from collections.abc import Mapping

from django.conf import settings

from tournaments.models import Tournament
from tournaments.rules.presets import PRESETS
from tournaments.rules.terms import Terms


def newest() -> Tournament | None:
    return Tournament.objects.order_by("-id").first()


def preset_terms(preset: str) -> Terms:
    """A home game starts unlisted on an https address, which anyone may be able to reach."""
    unlisted = preset == "home" and settings.PUBLIC_URL.startswith("https://")
    return PRESETS[preset].terms.model_copy(update={"public": False} if unlisted else {})


def habits(guessed: Mapping[str, str] | None = None) -> Terms:
    """Terms with only its currency, locale and time zone set. A new room has the guess."""
    kept = Tournament.objects.order_by("-id").values("currency", "locale", "time_zone").first()
    return Terms.model_validate(kept or guessed or {})
