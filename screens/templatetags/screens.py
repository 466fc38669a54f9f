"""What a tournament's own pages need to know of TVs and keys."""

from django import template
from django.template import Context

from accounts.models import Role
from screens import tvs
from screens.models import Tv

register = template.Library()
register.filter(tvs.showing)


@register.simple_tag(takes_context=True)
def paired_tvs(context: Context) -> dict[str, list[Tv]]:
    """Those that show this tournament are `here`, and the rest `elsewhere`."""
    own, flight = tvs.of(context["actor"]), context["tournament"].flight
    here = [tv for tv in own if tv.tournament and tv.flight_id == flight.pk]
    return {"here": here, "elsewhere": [tv for tv in own if tv not in here]}


@register.simple_tag(takes_context=True)
def every_tv(context: Context) -> list[Tv]:
    return list(tvs.of(context["actor"]))


@register.simple_tag(takes_context=True)
def may_use_keys(context: Context) -> bool:
    if "X-Refresh" in context["request"].headers:
        return False  # the page has them already
    actor = context["actor"]
    return bool(actor) and actor.may(Role.DIRECTOR, scope=context["tournament"].address)
