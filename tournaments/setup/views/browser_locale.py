"""A first guess at a room's currency and way of writing numbers."""

from babel import Locale, UnknownLocaleError, numbers
from babel.core import get_global
from django.http import HttpRequest
from django.utils.translation.trans_real import parse_accept_lang_header

from engine.translation import ENGLISH, tag_for
from tournaments.setup.forms.terms import LOCALES


def guess(request: HttpRequest) -> dict[str, str]:
    """The terms that suit the browser's first language. Empty if that is unknown."""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    if not accepted:
        return {}
    try:
        locale = Locale.parse(accepted[0][0], sep="-")
        if not locale.territory:
            locale = Locale.parse(
                get_global("likely_subtags").get(locale.language, locale.language)
            )
    except (ValueError, UnknownLocaleError):
        return {}
    currencies = numbers.get_territory_currencies(locale.territory or "")
    return {"locale": _nearest_offered(locale), "language": tag_for(str(locale)) or ENGLISH} | (
        {"currency": currencies[0]} if currencies else {}
    )


def _nearest_offered(locale: Locale) -> str:
    """The locale in the settings form that writes numbers most like this one."""

    def likeness(name: str) -> tuple[bool, ...]:
        other = Locale.parse(name)
        marks = (numbers.get_decimal_symbol, numbers.get_group_symbol)
        alike = (mark(other) == mark(locale) for mark in marks)
        return *alike, other.language == locale.language, other.territory == locale.territory

    return max(LOCALES.split(), key=likeness)
