"""A minimal HTTP client. A full one would take more time than the requests that it measures."""

import asyncio
import json
from typing import Any


class ApiClient:
    def __init__(self, address: str, token: str, path: str = "/tournaments") -> None:
        self.address, self.token, self.path = address, token, path
        self.idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def call(self, path: str, body: Any = None, token: str = "") -> Any:
        """POST the body, or GET if there is none. The path follows `self.path`."""
        host, port = self.address.split(":")
        reader, writer = self.idle.pop() if self.idle else await asyncio.open_connection(host, port)
        method, content = ("GET", "") if body is None else ("POST", json.dumps(body))
        request = (
            f"{method} /api/v1{self.path}{path} HTTP/1.1\r\nHost: {self.address}\r\n"
            f"Authorization: Bearer {token or self.token}\r\n"
            f"Content-Length: {len(content)}\r\n\r\n{content}"
        )
        writer.write(request.encode())
        status, answer = await read_response(reader)
        self.idle.append((reader, writer))
        if status >= 300:
            raise RuntimeError(answer.decode())
        return json.loads(answer)


async def read_response(reader: asyncio.StreamReader) -> tuple[int, bytes]:
    """The next response's status and body."""
    head = (await reader.readuntil(b"\r\n\r\n")).lower()
    body = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
    return int(head.split()[1]), body
