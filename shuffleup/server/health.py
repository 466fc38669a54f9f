"""/healthz: whether the database, the broker and the worker are running."""

import time
from functools import cache

import redis
from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis.backoff import NoBackoff
from redis.retry import Retry

from live import addresses

SILENT_SECONDS = 10  # five heartbeats
WARN_OF_NO_PHONES_SECONDS = 20 * 60  # after that, the game evidently uses none

_heard_at: float | None = None  # monotonic time of the last heartbeat from this process's worker


def note_heartbeat() -> None:
    """Record that the worker is alive. Using the database would mean writing to it all night."""
    global _heard_at
    _heard_at = time.monotonic()
    if settings.REDIS_URL:
        _redis(settings.REDIS_URL).set(_heartbeat_key(), "1", ex=SILENT_SECONDS)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Commands need only the database, so by default nothing else gives a load balancer a 503.

    A monitor adds `?strict`, to get a 503 when the broker or the worker is missing too.
    """
    parts = {"database": _database_status(), **_broker_and_worker_status()}
    if parts["database"] != "ok":
        status = "down"
    else:
        status = "ok" if set(parts.values()) == {"ok"} else "degraded"
    failing = status == "down" or (status == "degraded" and "strict" in request.GET)
    if 0 < addresses.seconds_unanswered() < WARN_OF_NO_PHONES_SECONDS:
        parts["phones"] = "unanswered"  # for the console; the server itself is healthy
    return JsonResponse({"status": status, **parts}, status=503 if failing else 200)


def _database_status() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return "unreachable"
    return "ok"


def _broker_and_worker_status() -> dict[str, str]:
    if settings.REDIS_URL:
        try:
            heard = bool(_redis(settings.REDIS_URL).exists(_heartbeat_key()))
        except redis.RedisError:
            return {"broker": "unreachable", "worker": "unknown"}
    else:
        heard = _heard_at is not None and time.monotonic() - _heard_at < SILENT_SECONDS
    return {"broker": "ok", "worker": "ok" if heard else "gone"}


@cache
def _redis(url: str) -> redis.Redis:
    # Retry once, in case the connection is from before Redis restarted.
    return redis.Redis.from_url(
        url, socket_connect_timeout=1, socket_timeout=1, retry=Retry(NoBackoff(), 1)
    )


def _heartbeat_key() -> str:
    return f"{settings.CELERY_BROKER_TRANSPORT_OPTIONS['global_keyprefix']}heartbeat"
