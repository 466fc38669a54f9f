"""What pictures and sounds share: reading an upload, limiting its size, and the result."""

from dataclasses import dataclass
from math import ceil

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from engine.translation import gettext as _
from spreadsheets.errors import TooLarge, Unreadable

MB = 1024 * 1024
PICTURE_MB = 25
SOUND_MB = 10
# The paths that accept a larger request body than the rest, with their limits in MB.
LIMITS = {
    r"(/api/v1)?/looks/[0-9]+/(logo|slides)": PICTURE_MB,
    r"(/api/v1)?/looks/backgrounds": PICTURE_MB,
    r"(/api/v1)?/looks/[0-9]+/sounds/\w+": SOUND_MB,
}


@dataclass(frozen=True, slots=True)
class CheckedFile:
    content: bytes
    content_type: str
    ink: str = ""  # "dark" or "light" for a transparent picture that needs the opposite behind it


def file_content(request: HttpRequest) -> bytes:
    """The body, or a form's file. `request.body` would apply the smaller limit for imports."""
    if request.content_type != "multipart/form-data":
        return request.read()
    upload = next(iter(request.FILES.values()), None)
    return upload.read() if isinstance(upload, UploadedFile) else b""


def check_size(content: bytes, most_mb: int) -> None:
    if not content:
        raise Unreadable(_("That file is empty."))
    if len(content) > most_mb * MB:
        message = _("That file is {size} MB, and the limit is {most} MB.")
        raise TooLarge(message.format(size=ceil(10 * len(content) / MB) / 10, most=most_mb))
