"""Search engines are asked to list nothing, unless a view says that they may."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

HEADER = "X-Robots-Tag"  # a header, unlike a meta tag, also covers files and the API


def noindex_by_default(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault(HEADER, "noindex")
        return response

    return middleware


def indexable(response: HttpResponse, allowed: bool = True) -> HttpResponse:
    if allowed:
        response[HEADER] = "all"
    return response
