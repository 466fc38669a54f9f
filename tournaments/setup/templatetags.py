"""The expected finish, for any page that has the standings."""

from datetime import datetime, timedelta

from django import template

from engine.translation import gettext as _
from tournaments.setup import forecasts

register = template.Library()
register.simple_tag(forecasts.estimate, name="finish_estimate")

STEP = 5 * 60  # an estimate to the minute would claim too much


@register.filter
def roughly(seconds: int) -> str:
    hours, minutes = divmod(max(1, round(seconds / STEP)) * STEP // 60, 60)
    if hours and minutes:
        return _("{hours} h {minutes} min").format(hours=hours, minutes=minutes)
    return _("{hours} h").format(hours=hours) if hours else _("{count} min").format(count=minutes)


@register.filter
def rounded(moment: datetime) -> datetime:
    return moment + timedelta(seconds=STEP / 2 - (moment.timestamp() + STEP / 2) % STEP)


@register.filter
def later_by(moment: datetime, seconds: int) -> datetime:
    """In real time, even across a change of the clocks."""
    return datetime.fromtimestamp(moment.timestamp() + seconds, moment.tzinfo)
