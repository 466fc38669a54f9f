"""The file that a request carries."""

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError

from engine.refusal import Invalid

FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def file_in(request: HttpRequest) -> bytes:
    """The body whatever its content type, or the file in it if it is a real form upload."""
    body = request.body
    try:
        upload = next(iter(request.FILES.values()), None) if body.startswith(b"--") else None
    except MultiPartParserError:
        upload = None
    return upload.read() if isinstance(upload, UploadedFile) else body


def file_or_text(request: HttpRequest, if_neither: str) -> bytes:
    upload = request.FILES.get("file")
    if isinstance(upload, UploadedFile):
        return bytes(upload.read())
    if text := request.POST.get("text", "").rstrip():
        return text.encode()
    raise Invalid(if_neither)
