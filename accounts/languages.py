"""Which language each request is answered in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, wraps
from typing import Any

from babel import Locale
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from engine.translation import ENGLISH, language, languages, numbers_as_in
from engine.translation import gettext as _

View = Callable[..., HttpResponse]
# The context and message that compiling adds to a catalogue that lacks nothing.
COMPLETE = ("catalogue", "complete")


def follow_the_reader(get_response: View) -> View:
    """Like Django's LocaleMiddleware, but no language is left on the thread afterwards."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # A spreadsheet's headings are for programs too, our own importers among them.
        is_data = request.path.endswith((".csv", ".xlsx"))
        wanted = ENGLISH if is_data else translation.get_language_from_request(request)
        with translation.override(wanted):
            response = get_response(request)
            response.headers.setdefault("Content-Language", language())
        if "public" not in response.get("Cache-Control", ""):
            patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware


@lru_cache(maxsize=256)
def accepted(header: bytes) -> str:
    """The language that an Accept-Language header comes to."""
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = header.decode("latin-1")
    return translation.get_language_from_request(request)


@cache
def is_complete(tag: str) -> bool:
    with translation.override(tag):
        return tag == ENGLISH or translation.pgettext(*COMPLETE) != COMPLETE[1]


def for_staff(request: HttpRequest) -> None:
    """For the rest of this request, use English unless the language has every staff message."""
    request.is_for_staff = True  # type: ignore[attr-defined]
    if not is_complete(language()):
        translation.activate(ENGLISH)


def on_offer(request: HttpRequest | None = None) -> list[tuple[str, str]]:
    """Each language's tag, with its own name for itself."""
    is_for_staff = getattr(request, "is_for_staff", False)
    return [(tag, _own_name(tag)) for tag in languages if not is_for_staff or is_complete(tag)]


@cache
def _own_name(tag: str) -> str:
    name = Locale.parse(tag, sep="-").display_name or tag
    return name[0].upper() + name[1:]


def only_in_english(view: View) -> View:
    """For a page that is not translated. It says so in the reader's language."""

    @wraps(view)
    def page(request: HttpRequest, *args: Any, **route: Any) -> HttpResponse:
        if (tag := language()) != ENGLISH:
            request.apology = (tag, _("This page is only in English."))  # type: ignore[attr-defined]
        translation.activate(ENGLISH)
        return view(request, *args, **route)

    return page


@contextmanager
def for_every_reader() -> Iterator[None]:
    """For a state that is broadcast or stored, and so must not depend on who caused it."""
    with translation.override(ENGLISH), numbers_as_in(""):
        yield
