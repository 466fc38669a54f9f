"""Telling whether something has changed since a form showed it."""

import hashlib
import json
from typing import Any

from engine.refusal import Refused
from engine.translation import gettext as _


class Stale(Refused):
    """Somebody else saved a change after this user's form was drawn."""

    def __init__(self, what: str) -> None:
        message = _("Someone else has changed {what} since you began. Nothing was saved.")
        super().__init__(message.format(what=what))


def revision_of(value: Any) -> str:
    """A short hash of any JSON value, which serves as a revision where no counter is kept."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:10]
