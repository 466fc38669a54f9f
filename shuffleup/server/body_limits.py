"""Refusing a request that is too large, before Django spools its body to disk."""

import json
import re
from collections.abc import Mapping
from typing import Any

from django.conf import settings

from engine.translation import gettext as _
from shuffleup.server import Application

MB = 1024 * 1024
FORM_OVERHEAD = MB  # allowed on top of the stated limit, for the form that carries the file


def limit_bodies(application: Application, larger: Mapping[str, int] | None = None) -> Application:
    """`larger` maps a pattern of paths to a higher limit for those paths, in megabytes."""

    async def limited(scope: Any, receive: Any, send: Any) -> None:
        higher = (mb for paths, mb in (larger or {}).items() if re.fullmatch(paths, scope["path"]))
        megabytes = next(higher, (settings.DATA_UPLOAD_MAX_MEMORY_SIZE - FORM_OVERHEAD) // MB)
        limit = megabytes * MB + FORM_OVERHEAD
        declared = dict(scope["headers"]).get(b"content-length", b"0")
        if int(declared) > limit:
            await _refuse(send, megabytes)
            return
        received = 0

        async def receive_and_count() -> Any:
            # A chunked body declares no length.
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await _refuse(send, megabytes)
            return {"type": "http.disconnect"}

        await application(scope, receive_and_count, send)

    return limited


async def _refuse(send: Any, megabytes: int) -> None:
    message = _("That is too large. The limit is {most} MB.").format(most=megabytes)
    body = json.dumps({"detail": message}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
