"""Backups for a director's browser or program."""

import io

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Role
from backups import saving, storage
from engine.refusal import Refused


def fresh(actor: Actor) -> HttpResponse:
    """Made in memory, so that it still works when the disk is full."""
    _admit(actor)
    file = io.BytesIO()
    return _attachment(saving.name_for(saving.write(file).made_at), file.getvalue())


def kept(actor: Actor, name: str) -> HttpResponse:
    _admit(actor)
    for backup in storage.kept():
        if backup.name == name:
            try:
                return _attachment(name, backup.path.read_bytes())
            except FileNotFoundError:
                break
            except OSError as error:
                said = _("That backup cannot be read: {reason}.")
                raise Refused(said.format(reason=error.strerror)) from error
    raise Http404(_("There is no such backup. Older ones make way for newer."))


def _admit(actor: Actor) -> None:
    actor.require(Role.DIRECTOR)  # with no scope, so not by a link for one tournament


def _attachment(name: str, content: bytes) -> HttpResponse:
    disposition = content_disposition_header(True, name)
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(content, "application/octet-stream", headers=headers)
