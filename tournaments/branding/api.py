"""Venues' looks. A file is sent as the body, or as a form's one file."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from accounts.callers import Caller
from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role
from common.uploads import FILE_BODY
from tournaments.branding import editing, pictures, sounds, uploads
from tournaments.branding.editing import SlideChanges
from tournaments.models import Look
from tournaments.models.looks import LOGO
from tournaments.rules.legend import Shown
from tournaments.rules.looks import Caption, Cue, Details
from tournaments.state import branding
from tournaments.web import routers

router = Router(tags=["looks"])


class SlideOut(BaseModel):
    id: int
    url: str
    caption: str


class LookOut(BaseModel):
    id: int
    name: str
    background: str
    accent: str
    ticker: str
    chips: list[dict[str, Any]]
    in_lobby: bool
    logo: str | None = Field(description="Its address, which needs no token")
    slides: list[SlideOut]
    sounds: dict[str, str] = Field(description="Addresses, by cue")


class LookInUse(BaseModel):
    look: LookOut | None
    tonight: str = Field(description="As last sent to `ticker`")
    ticker: list[str] = Field(description="Tonight's lines, and then the venue's")
    legend: list[Shown]


class NewSlide(BaseModel):
    caption: Caption = ""


@router.get("", response=Page[LookOut])
def list_looks(request: HttpRequest, paging: Query[Paging]) -> Any:
    actor_of(request).require(Role.DIRECTOR)
    return paging.page(Look.objects.all(), lambda looks: list(map(_look_json, looks)))


@router.post("", response={201: LookOut})
def create_look(request: HttpRequest, body: Details) -> Any:
    given = body.model_dump(exclude_unset=True)
    return Status(201, _director_caller(request).once(lambda: _look_json(editing.create(**given))))


@router.get("/{int:look_id}", response=LookOut)
def get_look(request: HttpRequest, look_id: int) -> Any:
    actor_of(request).require(Role.DIRECTOR)
    return _look_json(editing.find(look_id))


@router.post("/{int:look_id}", response=LookOut)
def change_look(request: HttpRequest, look_id: int, body: Details) -> Any:
    """Change the details that are given."""
    return _edit(
        _director_caller(request), editing.change, look_id, **body.model_dump(exclude_unset=True)
    )


@router.post("/{int:look_id}/delete", response=LookOut)
def delete_look(request: HttpRequest, look_id: int) -> Any:
    """Delete a look for good. Its tournaments go back to the app's own look."""

    def delete() -> dict[str, Any]:
        answer = _look_json(editing.find(look_id))
        editing.delete(look_id)
        return answer

    return _director_caller(request).once(delete)


@router.post("/{int:look_id}/logo", response=LookOut, openapi_extra=FILE_BODY)
def set_logo(request: HttpRequest, look_id: int) -> Any:
    caller, content = _director_caller_and_file(request)
    return _edit(caller, editing.set_file, look_id, LOGO, pictures.logo(content))


@router.post("/{int:look_id}/logo/delete", response=LookOut)
def remove_logo(request: HttpRequest, look_id: int) -> Any:
    return _edit(_director_caller(request), editing.remove_file, look_id, LOGO)


@router.post("/{int:look_id}/slides", response={201: LookOut}, openapi_extra=FILE_BODY)
def add_slide(request: HttpRequest, look_id: int, query: Query[NewSlide]) -> Any:
    """Add a slide after the others."""
    caller, content = _director_caller_and_file(request)
    picture = pictures.slide(content)
    return Status(201, _edit(caller, editing.add_slide, look_id, picture, query.caption))


@router.post("/{int:look_id}/slides/{int:slide_id}", response=LookOut)
def change_slide(request: HttpRequest, look_id: int, slide_id: int, body: SlideChanges) -> Any:
    return _edit(_director_caller(request), editing.change_slide, look_id, slide_id, **dict(body))


@router.post("/{int:look_id}/slides/{int:slide_id}/delete", response=LookOut)
def remove_slide(request: HttpRequest, look_id: int, slide_id: int) -> Any:
    return _edit(_director_caller(request), editing.remove_slide, look_id, slide_id)


@router.post("/{int:look_id}/sounds/{cue}", response=LookOut, openapi_extra=FILE_BODY)
def set_sound(request: HttpRequest, look_id: int, cue: Cue) -> Any:
    caller, content = _director_caller_and_file(request)
    return _edit(caller, editing.set_file, look_id, cue, sounds.sound(content))


@router.post("/{int:look_id}/sounds/{cue}/delete", response=LookOut)
def remove_sound(request: HttpRequest, look_id: int, cue: Cue) -> Any:
    """Go back to the built-in chime."""
    return _edit(_director_caller(request), editing.remove_file, look_id, cue)


@routers.tournament_router.get("/{slug}/look", response=LookInUse)
def look_in_use(request: HttpRequest, slug: str) -> Any:
    """What the display shows just now."""
    with routers.standings_for(request, slug) as standings:
        tournament = standings.tournament
        return {
            "look": tournament.look and _look_json(tournament.look),
            "tonight": tournament.flight.ticker,
            "ticker": branding.ticker(tournament),
            "legend": branding.chips(tournament, standings.now),
        }


def _look_json(look: Look) -> dict[str, Any]:
    return look.details.model_dump() | {
        "id": look.pk,
        "logo": look.logo and look.logo.url,
        "slides": [
            {"id": slide.pk, "url": slide.url, "caption": slide.caption} for slide in look.slides
        ],
        "sounds": look.sounds,
    }


def _director_caller(request: HttpRequest) -> Caller:
    actor_of(request).require(Role.DIRECTOR)
    return caller_of(request)


def _director_caller_and_file(request: HttpRequest) -> tuple[Caller, bytes]:
    """The caller's fingerprint covers the query and the file, so a retry must repeat both."""
    actor_of(request).require(Role.DIRECTOR)
    content = uploads.file_content(request)
    sent = request.GET.urlencode().encode() + b"\n" + content
    return Caller.of(request, actor_of(request), sent), content


def _edit(caller: Caller, edit: Callable[..., None], look_id: int, *args: Any, **more: Any) -> Any:
    """Make one edit, once for each idempotency key, and answer with the whole look."""

    def work() -> dict[str, Any]:
        edit(look_id, *args, **more)
        return _look_json(editing.find(look_id))

    return caller.once(work)
