"""Default terms for a new tournament.

There are no settings for these: they follow the newest one.
"""

from collections.abc import Mapping

from django.conf import settings

from tournaments.models import Tournament
from tournaments.rules.presets import PRESETS
from tournaments.rules.terms import Terms


def newest() -> Tournament | None:
    return Tournament.objects.order_by("-id").first()


def preset_terms(preset: str) -> Terms:
    """Return a preset's terms.

    A home game starts unlisted if the server has an https address, since anyone may reach that.
    """
    unlisted = preset == "home" and settings.PUBLIC_URL.startswith("https://")
    return PRESETS[preset].terms.model_copy(update={"public": False} if unlisted else {})


def regional_terms(guessed: Mapping[str, str] | None = None) -> Terms:
    """Return terms with only the newest tournament's currency, locale, language and time zone.

    If there is no tournament yet, use the `guessed` values.
    """
    regional = ("currency", "locale", "language", "time_zone")
    latest = Tournament.objects.order_by("-id").values(*regional).first()
    return Terms.model_validate(latest or guessed or {})
