"""A first guess at a room's currency and way of writing numbers."""

from babel import Locale, UnknownLocaleError, numbers
from babel.core import get_global
from django.http import HttpRequest
from django.utils.translation.trans_real import parse_accept_lang_header

from tournaments.setup.forms.terms import LOCALES


def of_the_browser(request: HttpRequest) -> dict[str, str]:
    """By its first language. Empty if that says nothing."""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    if not accepted:
        return {}
    try:
        own = Locale.parse(accepted[0][0], sep="-")
        if not own.territory:
            own = Locale.parse(get_global("likely_subtags").get(own.language, own.language))
    except (ValueError, UnknownLocaleError):
        return {}
    currencies = numbers.get_territory_currencies(own.territory or "")
    return {"locale": _nearest_offered(own)} | ({"currency": currencies[0]} if currencies else {})


def _nearest_offered(own: Locale) -> str:
    def likeness(name: str) -> tuple[bool, ...]:
        other = Locale.parse(name)
        marks = (numbers.get_decimal_symbol, numbers.get_group_symbol)
        alike = (mark(other) == mark(own) for mark in marks)
        return *alike, other.language == own.language, other.territory == own.territory

    return max(LOCALES.split(), key=likeness)
