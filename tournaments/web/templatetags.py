"""Formatting, and the attributes that make an element give a command or open a sheet."""

import json
import secrets
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, get_args

from babel import numbers
from django import template
from django.forms.utils import ErrorList
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from common import typed
from common.money import for_editing
from common.validator_words import sentence_of
from tournaments.log.body import Paying
from tournaments.log.expected_amounts import price_key
from tournaments.log.runner import COMMANDS
from tournaments.models import Flight, Tournament
from tournaments.rules.clock import face
from tournaments.rules.prices import Sold
from tournaments.state.shot_clock import ShotClock
from tournaments.state.snapshots import milliseconds

register = template.Library()
register.filter("minutes", typed.minutes)
register.filter("milliseconds", milliseconds)
register.filter("face", face)
register.filter("time_banks_of", ShotClock.chips_of)
register.filter("prices_of", Tournament.prices_of)


@register.filter("abs")
def unsigned(amount: int) -> int:
    return abs(amount)


@register.filter
def money(minor: int | None, tournament: Tournament) -> str:
    return tournament.money(minor) if isinstance(minor, int) else ""


@register.filter
def typed_money(minor: int, tournament: Tournament) -> str:
    return for_editing(minor, tournament.currency, tournament.locale)


@register.filter
def number(amount: int | None, tournament: Tournament) -> str:
    """`tournament` may be only its terms, as in the designer."""
    return (
        numbers.format_decimal(amount, locale=tournament.locale) if isinstance(amount, int) else ""
    )


@register.filter
def section(table: int, tournament: Tournament) -> str:
    """The floor plan's section that has this table, or an empty string."""
    return tournament.flight.room.sections.get(table, "")


@register.filter
def of(values: Mapping[Any, Any] | None, key: Any) -> Any:
    """Look up a key that is in a variable, which a template cannot do by itself."""
    return (values or {}).get(key, "")


@register.filter
def hours(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(seconds // 60, 60))


@register.simple_tag(takes_context=True)
def page(context: Context, name: str, *arguments: Any) -> str:
    """The address of one of this tournament's pages."""
    return _reversed(name, context["tournament"].address, *arguments)


@lru_cache(maxsize=4096)  # a page has hundreds
def _reversed(name: str, *arguments: Any) -> str:
    return reverse(name, args=arguments)


@register.simple_tag(takes_context=True)
def flight_links(context: Context) -> list[tuple[Flight, str]]:
    """Each flight's link to this same page, or to its front page if this is about one item."""
    tournament, match = context["tournament"], context["request"].resolver_match
    front = "station" if "may" in context else "follow"
    name = match.url_name if match.kwargs.keys() == {"slug"} else front
    return [
        (flight, reverse(name, args=[flight.address]))
        for flight in tournament.all_flights
        if tournament.has_flights
        and (front == "follow" or context["actor"].works_at(flight.address))
    ]


@register.simple_tag(takes_context=True)
def gives(context: Context, action: str, **values: Any) -> SafeString:
    """The attributes that make an element post a command.

    A sale also sends the prices that the page shows, and is refused if its price has since changed.
    """
    if action in COMMANDS and issubclass(COMMANDS[action].body, Paying):
        values |= _expected_prices(context)
    attributes = 'hx-post="{}" hx-vals="{}" hx-target="#toasts"'
    return format_html(attributes, page(context, "do", action), json.dumps(values))


def _expected_prices(context: Context) -> dict[str, int]:
    cache: Any = context.render_context.dicts[0]  # lasts for the page, which has many sales
    if "expected_prices" not in cache:
        cache["expected_prices"] = {
            f"expected_price-{price_key(sale, price.name)}": price.total
            for sale in get_args(Sold)
            for price in context["tournament"].prices_of(sale)
        }
    return dict(cache["expected_prices"])


@register.simple_tag(takes_context=True)
def opens(context: Context, sheet: str, *arguments: Any, **values: Any) -> SafeString:
    """The attributes that make an element open a sheet."""
    attributes = 'hx-get="{}" hx-vals="{}" hx-target="#sheet-body" aria-haspopup="dialog"'
    return format_html(attributes, page(context, f"{sheet}-sheet", *arguments), json.dumps(values))


@register.simple_tag
def once() -> SafeString:
    """Makes a plain form safe to submit twice."""
    return format_html(
        '<input type="hidden" name="idempotency_key" value="{}">', secrets.token_hex(16)
    )


@register.simple_tag
def feed(state: dict[str, Any]) -> SafeString:
    """Marks an element whose readouts follow a tournament, starting from this state."""
    return format_html('data-feed="{}"', json.dumps(dict(state), separators=(",", ":")))


@register.filter
def in_plain_words(errors: ErrorList) -> str:
    return " ".join(map(sentence_of, errors.as_data()))
