"""Sending a CSV or XLSX spreadsheet as a download."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def attachment(content: bytes, name: str) -> HttpResponse:
    content_type = "text/csv; charset=utf-8" if name.endswith(".csv") else XLSX
    return HttpResponse(
        content,
        content_type,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
