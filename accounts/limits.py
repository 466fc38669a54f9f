"""Limits on what a body may hold. Five megabytes of tiny values cost a gigabyte to check."""

import json
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja.parser import Parser

from accounts.errors import error
from engine.translation import gettext as _

MOST_ITEMS = 60_000  # the longest list that any field takes has 50,000
LONGEST_FIELD = 200_000
PASTED_FILE = "text"  # the one field that may be longer, since its readers have their own limits


class TooManyItems(ValueError):
    def __str__(self) -> str:
        message = _("A body may hold at most {most:,} items, over all its lists and objects.")
        return message.format(most=MOST_ITEMS)


def read_json(body: bytes) -> Any:
    """Count the items before parsing. Each one follows a comma or an opening bracket."""
    if sum(map(body.count, b",[{")) > MOST_ITEMS:
        raise TooManyItems
    return json.loads(body)


class LimitedParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return read_json(request.body)


def limit_form_fields(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Django limits how many fields a form has, but one field can hold a whole list."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):  # the API's views read their own raw bodies
            for name, values in request.POST.lists():
                if name != PASTED_FILE and max(map(len, [name, *values])) > LONGEST_FIELD:
                    message = _("That is too long. A field may have at most {most:,} characters.")
                    return error(request, 422, message.format(most=LONGEST_FIELD))
        return get_response(request)

    return middleware
