"""Refuse an oversized request before Django spools all of it to disk."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

Application = Callable[[Any, Any, Any], Awaitable[None]]


def limit_bodies(application: Application) -> Application:
    async def limited(scope: Any, receive: Any, send: Any) -> None:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        declared = dict(scope["headers"]).get(b"content-length", b"0")
        if int(declared) > limit:
            await _refuse(send)
            return
        received = 0

        async def counting() -> Any:
            # A chunked body declares no length.
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await _refuse(send)
            return {"type": "http.disconnect"}

        await application(scope, counting, send)

    return limited


async def _refuse(send: Any) -> None:
    body = json.dumps({"detail": _("That is too large. The limit is 5 MB.")}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
