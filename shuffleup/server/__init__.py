"""Serving HTTP and sockets: threads, queues, limits, static files and health."""

from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[[Any, Any, Any], Awaitable[None]]  # ASGI's (scope, receive, send)
