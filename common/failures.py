"""Each way that a request can fail, with its HTTP status and a sentence."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import ninja.errors
import pydantic
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest

from accounts.callers import KeyReused
from accounts.guesses import TooManyGuesses
from common.validator_words import message_of
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from spreadsheets.errors import TooLarge, Unreadable


class Missing(Http404):
    """A request names something that does not exist. Unlike Http404's, its message is shown."""


# The first match wins, so a subclass must come before its parent.
STATUSES: dict[type[Exception], int] = {
    PermissionDenied: 403,
    Missing: 404,
    TooLarge: 413,
    TooManyGuesses: 429,
    Invalid: 422,
    Refused: 409,
    Unreadable: 422,
    KeyReused: 422,
    ValidationError: 422,
    pydantic.ValidationError: 422,
    ninja.errors.ValidationError: 422,
}
EXPECTED = tuple(STATUSES)
MOST_FAULTS = 10_000


def status_of(failure: Exception) -> int:
    return next(status for kind, status in STATUSES.items() if isinstance(failure, kind))


def sentence_for(failure: Exception) -> str:
    if isinstance(failure, ValidationError):
        return " ".join(failure.messages)
    if isinstance(failure, pydantic.ValidationError):
        return too_many_to_list(failure) or _list_errors(failure.errors(), skip=0)
    if isinstance(failure, ninja.errors.ValidationError):
        return _list_errors(failure.errors, skip=1)
    return str(failure)


@contextmanager
def as_toast(request: HttpRequest) -> Iterator[None]:
    """Stop the block at an expected failure, and show that as an error on the next page."""
    try:
        yield
    except EXPECTED as failure:
        messages.error(request, sentence_for(failure))


def too_many_to_list(failure: pydantic.ValidationError) -> str:
    """A sentence to use in place of the errors if listing them would take too much memory.

    Pydantic builds all of its errors or none, and each takes over a kilobyte.
    """
    if failure.error_count() <= MOST_FAULTS:
        return ""
    message = _(
        "That has {count:,} faults, too many to list. Send a few items to see what is wrong."
    )
    return message.format(count=failure.error_count())


def _list_errors(errors: Iterable[Mapping[str, Any]], skip: int) -> str:
    """The first five, each after its field's path. `skip` drops that many parts of each path."""
    parts = []
    for error in list(errors)[:5]:
        # Ninja puts the source, and then the view's parameter, in front of the field.
        path = [str(part) for part in error["loc"][skip:] if part not in ("body", "paging")]
        message = message_of(error)
        parts.append(f"{'.'.join(path)}: {message}" if path else message[:1].upper() + message[1:])
    return "; ".join(parts) + "."
