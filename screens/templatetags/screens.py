"""What a tournament's own pages need to know about TVs, the network and keyboard shortcuts."""

from django import template
from django.template import Context

from accounts.models import Role
from screens import network, tvs
from screens.models import Tv
from screens.views.forms import TvForm, flight_choices
from screens.views.staff import form_for

register = template.Library()
register.filter(tvs.showing)
register.simple_tag(network.current, name="current_network")


@register.simple_tag(takes_context=True)
def paired_tvs(context: Context) -> dict[str, list[Tv]]:
    """The TVs that show this flight are `here`, and the rest are `elsewhere`."""
    all_tvs, flight = tvs.visible_to(context["actor"]), context["tournament"].flight
    here = [tv for tv in all_tvs if tv.tournament and tv.flight_id == flight.pk]
    return {"here": here, "elsewhere": [tv for tv in all_tvs if tv not in here]}


@register.simple_tag(takes_context=True)
def tv_form(context: Context, tv: Tv) -> TvForm:
    return form_for(tv, flight_choices(context["actor"]))


@register.simple_tag(takes_context=True)
def every_tv(context: Context) -> list[Tv]:
    return list(tvs.visible_to(context["actor"]))


@register.simple_tag(takes_context=True)
def may_use_keys(context: Context) -> bool:
    if "X-Refresh" in context["request"].headers:
        return False  # the page loaded its shortcuts when it was first drawn
    actor = context["actor"]
    return bool(actor) and actor.may(Role.DIRECTOR, scope=context["tournament"].address)
