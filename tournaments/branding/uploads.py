"""What pictures and sounds share: how one arrives, its limit, and what it becomes."""

from dataclasses import dataclass
from math import ceil

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.translation import gettext as _

from spreadsheets.errors import TooLarge, Unreadable

MB = 1024 * 1024
PICTURE_MB = 25
SOUND_MB = 10
LIMITS = {
    r"(/api/v1)?/looks/[0-9]+/(logo|slides)": PICTURE_MB,
    r"(/api/v1)?/looks/[0-9]+/sounds/\w+": SOUND_MB,
}


@dataclass(frozen=True, slots=True)
class Checked:
    content: bytes
    content_type: str
    ink: str = ""  # of a see-through picture: "dark" or "light" if it needs the opposite behind it


def sent_in(request: HttpRequest) -> bytes:
    """The body, or a form's file. `request.body` would hold it to the limit of an import."""
    if request.content_type != "multipart/form-data":
        return request.read()
    upload = next(iter(request.FILES.values()), None)
    return upload.read() if isinstance(upload, UploadedFile) else b""


def check_size(content: bytes, most_mb: int) -> None:
    if not content:
        raise Unreadable(_("That file is empty."))
    if len(content) > most_mb * MB:
        said = _("That file is {size} MB, and the limit is {most} MB.")
        raise TooLarge(said.format(size=ceil(10 * len(content) / MB) / 10, most=most_mb))
