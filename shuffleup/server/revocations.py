"""The socket by which a page of staff hears that a link has been revoked."""

from typing import Any

from django.http import HttpRequest

from accounts import actors
from accounts.models import StaffLink
from live.publish import Frame, publish
from live.socket_gate import Admission

TOPIC = "access"
RECHECK_A_LINK = 60  # seconds. Its page is told by a frame, and dealers can be a thousand.


def admit(request: HttpRequest) -> Admission | None:
    if actor := actors.from_request(request):
        return Admission(TOPIC, _frame, recheck_seconds=RECHECK_A_LINK if actor.link_id else None)
    return None


def announce(**signal: Any) -> None:
    publish(TOPIC, _frame(), {})


def _frame(known_version: int = -1) -> Frame:
    """Only a number that rises. Each page then asks whether the link was its own."""
    return Frame.of({"version": StaffLink.objects.exclude(revoked_at=None).count()})
