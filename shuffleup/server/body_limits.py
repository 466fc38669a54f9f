"""Limits that must cost no thread: on a body before Django spools it to disk, and on guessers."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from live.socket_gate import PAUSE_SECONDS

Application = Callable[[Any, Any, Any], Awaitable[None]]

MB = 1024 * 1024
FOR_THE_FORM = MB  # around a file of the size that is stated


def limit_bodies(application: Application, larger: Mapping[str, int] | None = None) -> Application:
    """`larger` gives, by a pattern for their paths, the megabytes of routes that take more."""

    async def limited(scope: Any, receive: Any, send: Any) -> None:
        own = (mb for paths, mb in (larger or {}).items() if re.fullmatch(paths, scope["path"]))
        megabytes = next(own, (settings.DATA_UPLOAD_MAX_MEMORY_SIZE - FOR_THE_FORM) // MB)
        limit = megabytes * MB + FOR_THE_FORM
        declared = dict(scope["headers"]).get(b"content-length", b"0")
        if int(declared) > limit:
            await _refuse(send, megabytes)
            return
        received = 0

        async def counting() -> Any:
            # A chunked body declares no length.
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await _refuse(send, megabytes)
            return {"type": "http.disconnect"}

        async def pausing(message: Any) -> None:
            if message.get("status") == 429:
                await asyncio.sleep(PAUSE_SECONDS)
            await send(message)

        await application(scope, counting, pausing)

    return limited


async def _refuse(send: Any, megabytes: int) -> None:
    said = _("That is too large. The limit is {most} MB.").format(most=megabytes)
    body = json.dumps({"detail": said}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
