"""Every change to a look. Files are checked before they come here, so no lock waits on one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from hashlib import sha256
from typing import Annotated, Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from common import failures, transactions
from common.field_types import STRICT, Count
from engine.refusal import Invalid, Refused
from tables import time_and_random
from tournaments.branding.uploads import Checked
from tournaments.log.runner import run_as_system
from tournaments.models import Look, Tournament, Upload
from tournaments.models.looks import SLIDE
from tournaments.rules.looks import Caption, Details

MOST_SLIDES = 30
STILL_ON_SCREEN = timedelta(days=1)  # after its finish


def find(look_id: int, among: QuerySet[Look] | None = None) -> Look:
    if look := (Look.objects.all() if among is None else among).filter(pk=look_id).first():
        return look
    raise failures.Missing(_("There is no such look. It may have been deleted."))


def create(**given: Any) -> Look:
    """The lobby display wears the first one unasked."""
    return _save(Look(), Details.model_validate({"in_lobby": not Look.objects.exists()} | given))


def change(look_id: int, **changes: Any) -> None:
    with _editing(look_id) as look:
        _save(look, Details.model_validate(dict(look.details) | changes))


def delete(look_id: int) -> None:
    """Its tournaments go back to the app's own look."""
    with _editing(look_id) as look:
        look.delete()


def put(look_id: int, use: str, file: Checked) -> None:
    """The logo or a cue's sound, in place of any that there is."""
    with _editing(look_id) as look:
        look.uploads.filter(use=use).delete()
        _store(look, use, file)


def remove(look_id: int, use: str) -> None:
    with _editing(look_id) as look:
        look.uploads.filter(use=use).delete()


def add_slide(look_id: int, file: Checked, caption: str = "") -> None:
    with _editing(look_id) as look:
        if len(look.slides) >= MOST_SLIDES:
            said = _("A look can have {most} slides. Remove one first.")
            raise Refused(said.format(most=MOST_SLIDES))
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
            others = [each for each in look.slides if each != slide]
            _put_in_order([*others[: position - 1], slide, *others[position - 1 :]])


def remove_slide(look_id: int, slide_id: int) -> None:
    with _editing(look_id) as look:
        _slide(look, slide_id).delete()


@contextmanager
def _editing(look_id: int) -> Iterator[Look]:
    """The look, for one writer at a time. Its tournaments' screens are told afterwards."""
    with transactions.refusing_when_busy(), transaction.atomic():
        transactions.limit_lock_waits()
        look = find(look_id, Look.objects.select_for_update())
        lately = Q(finished_at=None) | Q(finished_at__gt=timezone.now() - STILL_ON_SCREEN)
        wearing = Tournament.objects.filter(lately, look=look)
        for slug in wearing.values_list("slug", flat=True):
            time_and_random.after_commit(partial(_redraw, slug))
        yield look


def _redraw(slug: str) -> None:
    """A new version, on which every open page fetches itself."""
    run_as_system(slug, lambda run: run.touched.add("look"))


def _save(look: Look, details: Details) -> Look:
    if not details.name:
        raise Invalid(_("Give the look a name, such as the venue’s."))
    for name, value in details.model_dump().items():
        setattr(look, name, value)
    try:
        with transaction.atomic():
            look.save()
    except IntegrityError:
        raise Refused(
            _("There is a look called “{name}” already.").format(name=look.name)
        ) from None
    return look


def _store(look: Look, use: str, file: Checked, caption: str = "") -> Upload:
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


class SlideChanges(BaseModel):
    model_config = STRICT

    caption: Caption | None = None
    position: Annotated[Count, Field(ge=1)] | None = None
