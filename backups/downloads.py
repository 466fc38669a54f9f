"""Sending a new or a stored backup to a director, for both the page and the API."""

import io

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from accounts.actors import Actor
from accounts.models import Role
from backups import saving, storage
from engine.refusal import Refused
from engine.translation import gettext as _


def fresh(actor: Actor) -> HttpResponse:
    """Make a new backup in memory, so that downloading still works when the disk is full."""
    _require_director(actor)
    file = io.BytesIO()
    return _attachment(saving.name_for(saving.write(file).made_at), file.getvalue())


def kept(actor: Actor, name: str) -> HttpResponse:
    _require_director(actor)
    for backup in storage.kept():
        if backup.name == name:
            try:
                return _attachment(name, backup.path.read_bytes())
            except FileNotFoundError:
                break
            except OSError as error:
                message = _("That backup cannot be read: {reason}.")
                raise Refused(message.format(reason=error.strerror)) from error
    raise Http404(_("There is no such backup. Older ones make way for newer."))


def _require_director(actor: Actor) -> None:
    actor.require(Role.DIRECTOR)  # no scope is given, so a link for one tournament is refused


def _attachment(name: str, content: bytes) -> HttpResponse:
    disposition = content_disposition_header(True, name)
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(content, "application/octet-stream", headers=headers)
