"""Static files, compressed in memory, since there is no collect step to do it beforehand."""

import gzip
from functools import cache
from pathlib import Path
from typing import Any

from servestatic import ServeStaticASGI
from servestatic.utils import parse_accept_encoding

TEXT = (".css", ".js", ".svg")
NOT_PLAIN = (b"range", b"if-none-match", b"if-modified-since")  # left to ServeStatic
Headers = list[tuple[bytes, bytes]]


class Assets(ServeStaticASGI):  # type: ignore[misc]
    """Every file may be cached for good, so its address must change when it does."""

    def __init__(self, application: Any) -> None:
        super().__init__(
            application, immutable_file_test=lambda path, url: True, add_headers_function=self._note
        )
        self._texts: dict[str, tuple[str, Headers]] = {}

    def _note(self, headers: Any, path: str, url: str) -> None:
        if path.endswith(TEXT):
            headers["Vary"] = "Accept-Encoding"
            self._texts[url] = path, [(k.lower().encode(), v.encode()) for k, v in headers.items()]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not (scope["path"] in self._texts and _takes_gzip(scope)):
            await super().__call__(scope, receive, send)
            return
        path, headers = self._texts[scope["path"]]
        body = _compressed(path)
        headers = [*headers, (b"content-encoding", b"gzip"), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})


def _takes_gzip(scope: Any) -> bool:
    headers = dict(scope["headers"])
    if scope["method"] != "GET" or any(name in headers for name in NOT_PLAIN):
        return False
    return "gzip" in parse_accept_encoding(headers.get(b"accept-encoding", b"").decode("latin-1"))


@cache
def _compressed(path: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), mtime=0)
