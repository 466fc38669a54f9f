"""Static files, kept and compressed in memory.

There is no collect step to compress them beforehand, and ServeStatic reads a file on other threads
for each request, which lets a crowd slow the staff.
"""

import gzip
from functools import cache
from pathlib import Path
from typing import Any

from servestatic import ServeStaticASGI
from servestatic.utils import parse_accept_encoding

TEXT = (".css", ".js", ".svg")
Headers = list[tuple[bytes, bytes]]


class Assets(ServeStaticASGI):  # type: ignore[misc]
    """Every file may be cached for good, so its address must change when it does."""

    def __init__(self, application: Any) -> None:
        super().__init__(
            application, immutable_file_test=lambda path, url: True, add_headers_function=self._note
        )
        self._paths: dict[str, tuple[str, Headers]] = {}

    def _note(self, headers: Any, path: str, url: str) -> None:
        if path.endswith(TEXT):
            headers["Vary"] = "Accept-Encoding"
        self._paths[url] = path, [(k.lower().encode(), v.encode()) for k, v in headers.items()]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] not in self._paths or scope["method"] != "GET":
            await super().__call__(scope, receive, send)
            return
        path, headers = self._paths[scope["path"]]
        if compressed := path.endswith(TEXT) and _takes_gzip(scope):
            headers = [*headers, (b"content-encoding", b"gzip")]
        body = _content(path, compressed)
        headers = [*headers, (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})


def _takes_gzip(scope: Any) -> bool:
    offered = dict(scope["headers"]).get(b"accept-encoding", b"")
    return "gzip" in parse_accept_encoding(offered.decode("latin-1"))


@cache
def _content(path: str, compressed: bool) -> bytes:
    content = Path(path).read_bytes()
    return gzip.compress(content, mtime=0) if compressed else content
