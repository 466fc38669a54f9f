"""The socket at /ws/access, which tells every staff page when a staff link has been revoked."""

from typing import Any

from django.http import HttpRequest

from accounts import actors
from accounts.models import StaffLink
from live.publish import Frame, publish
from live.socket_gate import Admission

TOPIC = "access"
# Links are rechecked seldom, since there can be a thousand dealers and a frame tells them anyway.
LINK_RECHECK_SECONDS = 60


def admit(request: HttpRequest) -> Admission | None:
    if actor := actors.from_request(request):
        return Admission(
            TOPIC, _frame, recheck_seconds=LINK_RECHECK_SECONDS if actor.link_id else None
        )
    return None


def announce_revocation(**signal: Any) -> None:
    publish(TOPIC, _frame(), {})


def _frame(known_version: int = -1) -> Frame:
    """Only the number of revoked links. When it rises, each page asks whether it has access."""
    return Frame.of({"version": StaffLink.objects.exclude(revoked_at=None).count()})
