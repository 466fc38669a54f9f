"""Delaying the answer to somebody who has guessed too often, without tying up a thread."""

import asyncio
from typing import Any

from live.socket_gate import GUESS_DELAY_SECONDS
from shuffleup.server import Application


def delay_guessers(application: Application) -> Application:
    async def delayed(scope: Any, receive: Any, send: Any) -> None:
        async def send_late_if_limited(message: Any) -> None:
            if message.get("status") == 429:
                await asyncio.sleep(GUESS_DELAY_SECONDS)
            await send(message)

        await application(scope, receive, send_late_if_limited)

    return delayed
