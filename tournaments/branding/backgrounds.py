"""Background pictures. One is stored before any layout uses it, so that it can be previewed."""

from hashlib import sha256

from django.core.exceptions import PermissionDenied
from django.db import transaction

from accounts.actors import Actor
from accounts.models import Role
from engine.translation import gettext as _
from tournaments.branding import pictures
from tournaments.models import Event, Look, Tournament, Upload
from tournaments.models.looks import BACKGROUND
from tournaments.setup.commands.settings import SettingsChanged

MOST_UNUSED = 10  # kept for forms that have yet to be saved


def require_a_director(actor: Actor) -> None:
    """A director of just one tournament may upload too, since that alone changes no display."""
    if actor.role is not Role.DIRECTOR:
        raise PermissionDenied(_("That needs the director role."))


def store(content: bytes) -> dict[str, str]:
    """Sending the same picture again stores nothing more, and gives the same answer."""
    file = pictures.slide(content)
    digest, stored = sha256(file.content).hexdigest(), Upload.objects.filter(use=BACKGROUND)
    with transaction.atomic():
        stored.filter(digest=digest).delete()  # so that it counts as the newest
        upload = stored.create(
            use=BACKGROUND, digest=digest, content=file.content, content_type=file.content_type
        )
        in_use = {
            used
            for model in (Tournament, Look)
            for used in model._default_manager.values_list("display__background", flat=True)
        }
        changes = Event.objects.filter(kind=SettingsChanged.kind)  # an undo may bring one back
        in_use.update(changes.values_list("data__before__display__background", flat=True))
        unused = [pk for pk, its in stored.values_list("pk", "digest") if its not in in_use]
        stored.filter(pk__in=unused[:-MOST_UNUSED]).delete()
    return {"background": digest, "url": upload.url}
