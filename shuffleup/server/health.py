"""/healthz: whether the database, the broker and the worker are there."""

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

SILENT_SECONDS = 10  # five heartbeats

_heard_at: float | None = None  # from the worker in this process, by the steady clock


def note_heartbeat() -> None:
    """Never in the database, which would be written all night. Redis times it by its own clock."""
    global _heard_at
    _heard_at = time.monotonic()
    if settings.REDIS_URL:
        _redis(settings.REDIS_URL).set(_key(), "1", ex=SILENT_SECONDS)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Commands need only the database, so a load balancer hears of nothing else. A monitor asks
    with `?strict`.
    """
    parts = {"database": _database(), **_broker_and_worker()}
    if parts["database"] != "ok":
        status = "down"
    else:
        status = "ok" if set(parts.values()) == {"ok"} else "degraded"
    failing = status == "down" or (status == "degraded" and "strict" in request.GET)
    return JsonResponse({"status": status, **parts}, status=503 if failing else 200)


def _database() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return "unreachable"
    return "ok"


def _broker_and_worker() -> dict[str, str]:
    if settings.REDIS_URL:
        try:
            heard = bool(_redis(settings.REDIS_URL).exists(_key()))
        except redis.RedisError:
            return {"broker": "unreachable", "worker": "unknown"}
    else:
        heard = _heard_at is not None and time.monotonic() - _heard_at < SILENT_SECONDS
    return {"broker": "ok", "worker": "ok" if heard else "gone"}


@cache
def _redis(url: str) -> redis.Redis:
    # One more try, for a connection from before a restart.
    return redis.Redis.from_url(
        url, socket_connect_timeout=1, socket_timeout=1, retry=Retry(NoBackoff(), 1)
    )


def _key() -> str:
    return f"{settings.CELERY_BROKER_TRANSPORT_OPTIONS['global_keyprefix']}heartbeat"
