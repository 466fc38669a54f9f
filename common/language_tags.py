"""Dates, places and counts in the reader's language, and the switch between languages."""

from datetime import date, datetime

from django import template

from accounts import languages
from common import dates
from engine import translation

register = template.Library()
register.filter("in_a_sentence", translation.in_a_sentence, is_safe=True)
register.simple_tag(translation.language, name="language_tag")
register.simple_tag(languages.on_offer, name="languages_on_offer")


@register.filter(expects_localtime=True)
def day(value: date | None, style: str = "date") -> str:
    return dates.show(value, style) if value else ""


@register.filter(expects_localtime=True)
def day_and_time(value: datetime | None, style: str = "date") -> str:
    return dates.with_time(value, style) if value else ""


@register.filter
def ordinal(place: int | None) -> str:
    return translation.ordinal(place) if isinstance(place, int) else ""


@register.filter
def grouped(count: int | None) -> str:
    return translation.number(count) if isinstance(count, int) else ""


@register.simple_tag
def number_locale() -> str:
    return translation.number_locale().replace("_", "-")
