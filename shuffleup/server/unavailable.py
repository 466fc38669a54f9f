"""The answer to a request that the database or the disk has failed: why, and what was saved."""

import sys
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from shuffleup import trouble
from shuffleup.trouble import Trouble

RETRY_SECONDS = 3
READS = ("GET", "HEAD", "OPTIONS")
WRITES = ("INSERT", "UPDATE", "DELETE", "WITH")


class Writes:
    """Watches a request's statements, to know whether any of them can have been kept."""

    may_stand = False

    def __call__(self, execute: Callable[..., Any], sql: Any, *rest: Any) -> Any:
        if self.may_stand or not str(sql).lstrip().startswith(WRITES):
            return execute(sql, *rest)
        # SQLite says whether a commit has worked. PostgreSQL's word can be lost on the way.
        self.may_stand = connection.vendor != "sqlite"
        result = execute(sql, *rest)
        if not self.may_stand:
            connection.on_commit(self._committed)
        return result

    def _committed(self) -> None:
        self.may_stand = True


def watch_writes(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in READS:
            return get_response(request)
        request.writes = writes = Writes()  # type: ignore[attr-defined]
        with connection.execute_wrapper(writes):
            return get_response(request)

    return middleware


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for a failure in any view or middleware. It must not use the database."""
    cause = trouble.behind(sys.exception())
    if cause is None:
        return defaults.server_error(request)
    writes = getattr(request, "writes", Writes())
    said = _why(cause)
    if request.method not in READS:
        said += f" {_outcome(request, writes)}"
    response: HttpResponse
    if request.path.startswith("/api/") or "HX-Request" in request.headers:
        response = JsonResponse({"detail": said, "saved": None if writes.may_stand else False})
    else:
        reloads = request.method in READS
        response = HttpResponse(render_to_string("503.html", {"said": said, "reloads": reloads}))
        if reloads:
            response["Refresh"] = RETRY_SECONDS
    response.status_code = 503
    response["Retry-After"] = RETRY_SECONDS
    response["Cache-Control"] = "no-store"
    return response


def _why(cause: Trouble) -> str:
    if cause is Trouble.DISK:
        return _("The server cannot write to its disk, which may be full.")
    if cause is Trouble.BROKER:
        return _("The server cannot reach Redis.")
    return _("The server cannot reach its database.")


def _outcome(request: HttpRequest, writes: Writes) -> str:
    if not writes.may_stand:
        return _("This try saved nothing. Try again once that is mended.")
    if "Idempotency-Key" in request.headers:
        return _("This may have been saved. Try again: it will not be done twice.")
    return _("This may have been saved. Look at the log before you try again.")
