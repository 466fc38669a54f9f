"""Every change to a look. Callers check a file first, so no lock is kept while it is decoded."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from hashlib import sha256
from typing import Annotated, Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from pydantic import BaseModel, Field

from common import failures, transactions
from common.field_types import NO_EXTRA_FIELDS, Count
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from tables import time_and_random
from tournaments.branding.uploads import CheckedFile
from tournaments.log.runner import run_as_system
from tournaments.models import Look, Tournament, Upload
from tournaments.models.looks import SLIDE
from tournaments.rules.looks import Caption, Details
from tournaments.setup.commands.settings import check_background

MOST_SLIDES = 30
STILL_ON_SCREEN = timedelta(days=1)  # how long after its finish a tournament may be on display


class SlideChanges(BaseModel):
    model_config = NO_EXTRA_FIELDS

    caption: Caption | None = None
    position: Annotated[Count, Field(ge=1)] | None = None


def find(look_id: int, among: QuerySet[Look] | None = None) -> Look:
    if look := (Look.objects.all() if among is None else among).filter(pk=look_id).first():
        return look
    raise failures.Missing(_("There is no such branding. It may have been deleted."))


def create(**given: Any) -> Look:
    """The first look is used on the lobby display, unless `given` says otherwise."""
    return _save(Look(), Details.model_validate({"in_lobby": not Look.objects.exists()} | given))


def change(look_id: int, **changes: Any) -> None:
    with _editing(look_id) as look:
        _save(look, Details.model_validate(dict(look.details) | changes))


def delete(look_id: int) -> None:
    """Its tournaments go back to the app's own look."""
    with _editing(look_id) as look:
        look.delete()


def set_file(look_id: int, use: str, file: CheckedFile) -> None:
    """Store the logo or a cue's sound, replacing any that is there. `use` says which."""
    with _editing(look_id) as look:
        look.uploads.filter(use=use).delete()
        _store(look, use, file)


def remove_file(look_id: int, use: str) -> None:
    with _editing(look_id) as look:
        look.uploads.filter(use=use).delete()


def add_slide(look_id: int, file: CheckedFile, caption: str = "") -> None:
    with _editing(look_id) as look:
        if len(look.slides) >= MOST_SLIDES:
            message = _("A branding can have {most} slides. Remove one first.")
            raise Refused(message.format(most=MOST_SLIDES))
        _put_in_order([*look.slides, _store(look, SLIDE, file, caption)])


def change_slide(
    look_id: int, slide_id: int, caption: str | None = None, position: int | None = None
) -> None:
    """Change what is given. Positions count from 1, and one past the end means last."""
    with _editing(look_id) as look:
        slide = _slide(look, slide_id)
        if caption is not None:
            look.uploads.filter(pk=slide_id).update(caption=caption)
        if position is not None:
            others = [other for other in look.slides if other != slide]
            _put_in_order([*others[: position - 1], slide, *others[position - 1 :]])


def remove_slide(look_id: int, slide_id: int) -> None:
    with _editing(look_id) as look:
        _slide(look, slide_id).delete()


@contextmanager
def _editing(look_id: int) -> Iterator[Look]:
    """Lock the look. After the commit, the screens of the tournaments that use it are redrawn."""
    with transactions.refusing_when_busy(), transaction.atomic():
        transactions.limit_lock_waits()
        look = find(look_id, Look.objects.select_for_update())
        on_screen = Q(finished_at=None) | Q(finished_at__gt=timezone.now() - STILL_ON_SCREEN)
        using = Tournament.objects.filter(on_screen, look=look)
        for slug in using.values_list("slug", flat=True):
            time_and_random.after_commit(partial(_redraw, slug))
        yield look


def _redraw(slug: str) -> None:
    """Raise the tournament's version, which makes every open page refresh."""
    run_as_system(slug, lambda run: run.touched.add("look"))


def _save(look: Look, details: Details) -> Look:
    if not details.name:
        raise Invalid(_("Give the branding a name, such as the venue’s."))
    if details.display:
        check_background(details.display)
    for name, value in details.model_dump().items():
        setattr(look, name, value)
    try:
        with transaction.atomic():
            look.save()
    except IntegrityError:
        raise Refused(
            _("There is a branding called “{name}” already.").format(name=look.name)
        ) from None
    return look


def _store(look: Look, use: str, file: CheckedFile, caption: str = "") -> Upload:
    return look.uploads.create(
        use=use,
        digest=sha256(file.content).hexdigest(),
        content=file.content,
        content_type=file.content_type,
        ink=file.ink,
        caption=caption,
    )


def _slide(look: Look, slide_id: int) -> Upload:
    for slide in look.slides:
        if slide.pk == slide_id:
            return slide
    raise failures.Missing(_("There is no such slide. It may have been removed."))


def _put_in_order(slides: list[Upload]) -> None:
    for position, slide in enumerate(slides, 1):
        slide.position = position
    Upload.objects.bulk_update(slides, ["position"])
