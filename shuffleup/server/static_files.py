"""Static files, kept and compressed in memory.

ServeStatic alone is not enough. There is no collect step that could compress the files beforehand,
and it reads a file on another thread for each request, so a crowd of visitors would slow the staff.
"""

import gzip
from functools import cache
from pathlib import Path
from typing import Any

from servestatic import ServeStaticASGI
from servestatic.utils import parse_accept_encoding

COMPRESSIBLE = (".css", ".js", ".svg")
Headers = list[tuple[bytes, bytes]]


class StaticFiles(ServeStaticASGI):  # type: ignore[misc]
    """Browsers may cache every file forever, so a file's address must change with its content."""

    def __init__(self, application: Any) -> None:
        super().__init__(
            application,
            immutable_file_test=lambda path, url: True,
            add_headers_function=self._remember_file,
        )
        self._paths: dict[str, tuple[str, Headers]] = {}

    def _remember_file(self, headers: Any, path: str, url: str) -> None:
        if path.endswith(COMPRESSIBLE):
            headers["Vary"] = "Accept-Encoding"
        self._paths[url] = path, [(k.lower().encode(), v.encode()) for k, v in headers.items()]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] not in self._paths or scope["method"] != "GET":
            await super().__call__(scope, receive, send)
            return
        path, headers = self._paths[scope["path"]]
        if compressed := path.endswith(COMPRESSIBLE) and _accepts_gzip(scope):
            headers = [*headers, (b"content-encoding", b"gzip")]
        body = _content(path, compressed)
        headers = [*headers, (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})


def _accepts_gzip(scope: Any) -> bool:
    offered = dict(scope["headers"]).get(b"accept-encoding", b"")
    return "gzip" in parse_accept_encoding(offered.decode("latin-1"))


@cache
def _content(path: str, compressed: bool) -> bytes:
    content = Path(path).read_bytes()
    return gzip.compress(content, mtime=0) if compressed else content
