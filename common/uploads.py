"""The file that a request carries."""

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError

from engine.refusal import Invalid

# For `openapi_extra`, on a route that takes a file as its body.
FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def file_in(request: HttpRequest) -> bytes:
    """The file sent to an API route: the upload in a multipart form, or else the whole body."""
    body = request.body
    try:
        upload = next(iter(request.FILES.values()), None) if body.startswith(b"--") else None
    except MultiPartParserError:
        upload = None
    return upload.read() if isinstance(upload, UploadedFile) else body


def file_or_text(request: HttpRequest, message_if_empty: str) -> bytes:
    """What an import page sent: its uploaded file, or else its pasted text."""
    upload = request.FILES.get("file")
    if isinstance(upload, UploadedFile):
        return bytes(upload.read())
    if text := request.POST.get("text", "").rstrip():
        return text.encode()
    raise Invalid(message_if_empty)
