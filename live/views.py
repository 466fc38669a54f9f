"""The server's time for browsers' clocks, and a cache for views that never change."""

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache


@never_cache
def server_time(request: HttpRequest) -> JsonResponse:
    """Browsers time this round trip to learn how wrong their own clock is."""
    return JsonResponse({"server_time_ms": round(timezone.now().timestamp() * 1000)})


def cached_forever(view: Callable[..., Any]) -> Any:
    """For a view that reads nothing of its request, and whose answer never changes."""
    response, lock = cache(lambda: view(HttpRequest())), Lock()

    def answer(request: HttpRequest) -> HttpResponse:
        with lock:  # otherwise every request during the first one would run the view too
            return HttpResponse(response().content, response()["Content-Type"])

    return answer
