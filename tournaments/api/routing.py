"""What the routes under /tournaments share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError
from ninja import Router
from pydantic import ConfigDict, Field

from accounts.http import actor_of
from accounts.models import STAFF, Role
from tournaments.database import find, reading
from tournaments.snapshots import State
from tournaments.standings import Standings

router = Router(tags=["tournaments"])

FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class CommandAnswer(State):
    """The fresh state and what happened. Some commands add fields, such as an entry's `id`."""

    model_config = ConfigDict(extra="allow")

    event_id: int
    message: str
    also: list[str] = Field(description="What followed from it")


@contextmanager
def standings_for(request: HttpRequest, slug: str, *roles: Role) -> Iterator[Standings]:
    """For the roles named, or for any member of staff but a dealer."""
    actor_of(request).require(*(roles or STAFF), scope=slug)
    with reading():
        yield Standings(find(slug))


def file_in(request: HttpRequest) -> bytes:
    """The body whatever its content type, or the file in it if it is a real form upload."""
    body = request.body
    try:
        upload = next(iter(request.FILES.values()), None) if body.startswith(b"--") else None
    except MultiPartParserError:
        upload = None
    return upload.read() if isinstance(upload, UploadedFile) else body
