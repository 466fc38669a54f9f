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
from tournaments.branding import backgrounds, editing, pictures, sounds, uploads
from tournaments.branding.editing import SlideChanges
from tournaments.models import Look
from tournaments.models.looks import LOGO
from tournaments.rules.display import Display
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
    display: Display | None
    logo: str | None = Field(description="Its address, which needs no token")
    slides: list[SlideOut]
    sounds: dict[str, str] = Field(description="Addresses, by cue")


class LookInUse(BaseModel):
    look: LookOut | None
    tonight: str = Field(description="As last sent to `ticker`")
    ticker: list[str] = Field(description="Tonight's lines, and then the venue's")
    legend: list[Shown]


class Background(BaseModel):
    background: str = Field(description="For `display.background` in a tournament's settings")
    url: str


class NewSlide(BaseModel):
    caption: Caption = ""


@router.get("", response=Page[LookOut])
def list_looks(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List the venue's looks.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return paging.page(Look.objects.all(), lambda looks: list(map(_look_json, looks)))


@router.post("", response={201: LookOut})
def create_look(request: HttpRequest, body: Details) -> Any:
    """Create a look: a venue's colours, chips and ticker.

    Colours are `#rrggbb`. A chip's colours may also be names, such as `red`.

    Who may: director, but not by a link for one tournament.
    """
    given = body.model_dump(exclude_unset=True)
    return Status(201, _director_caller(request).once(lambda: _look_json(editing.create(**given))))


@router.post("/backgrounds", response={201: Background}, openapi_extra=FILE_BODY)
def add_background(request: HttpRequest) -> Any:
    """Store a picture for a display's background.

    Put the answer's `background` in the setting `display`. The same picture always gets the same
    answer. Of the pictures that no display uses, only the newest ten are kept.

    Who may: director, even by a link for one tournament.
    """
    backgrounds.require_a_director(actor_of(request))
    return Status(201, backgrounds.store(uploads.file_content(request)))


@router.get("/{int:look_id}", response=LookOut)
def get_look(request: HttpRequest, look_id: int) -> Any:
    """Read a look.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return _look_json(editing.find(look_id))


@router.post("/{int:look_id}", response=LookOut)
def change_look(request: HttpRequest, look_id: int, body: Details) -> Any:
    """Change the details that are given of a look.

    Colours are `#rrggbb`. A chip's colours may also be names, such as `red`.

    Who may: director, but not by a link for one tournament.
    """
    return _edit(
        _director_caller(request), editing.change, look_id, **body.model_dump(exclude_unset=True)
    )


@router.post("/{int:look_id}/delete", response=LookOut)
def delete_look(request: HttpRequest, look_id: int) -> Any:
    """Delete a look for good. Its tournaments go back to the app's own look.

    Who may: director, but not by a link for one tournament.
    """

    def delete() -> dict[str, Any]:
        answer = _look_json(editing.find(look_id))
        editing.delete(look_id)
        return answer

    return _director_caller(request).once(delete)


@router.post("/{int:look_id}/logo", response=LookOut, openapi_extra=FILE_BODY)
def set_logo(request: HttpRequest, look_id: int) -> Any:
    """Set a look's logo to this picture.

    Who may: director, but not by a link for one tournament.
    """
    caller, content = _director_caller_and_file(request)
    return _edit(caller, editing.set_file, look_id, LOGO, pictures.logo(content))


@router.post("/{int:look_id}/logo/delete", response=LookOut)
def remove_logo(request: HttpRequest, look_id: int) -> Any:
    """Remove a look's logo.

    Who may: director, but not by a link for one tournament.
    """
    return _edit(_director_caller(request), editing.remove_file, look_id, LOGO)


@router.post("/{int:look_id}/slides", response={201: LookOut}, openapi_extra=FILE_BODY)
def add_slide(request: HttpRequest, look_id: int, query: Query[NewSlide]) -> Any:
    """Add this picture to a look as a slide, after the others.

    Who may: director, but not by a link for one tournament.
    """
    caller, content = _director_caller_and_file(request)
    picture = pictures.slide(content)
    return Status(201, _edit(caller, editing.add_slide, look_id, picture, query.caption))


@router.post("/{int:look_id}/slides/{int:slide_id}", response=LookOut)
def change_slide(request: HttpRequest, look_id: int, slide_id: int, body: SlideChanges) -> Any:
    """Change a slide's `caption`, or its `position`, counted from 1.

    Who may: director, but not by a link for one tournament.
    """
    return _edit(_director_caller(request), editing.change_slide, look_id, slide_id, **dict(body))


@router.post("/{int:look_id}/slides/{int:slide_id}/delete", response=LookOut)
def remove_slide(request: HttpRequest, look_id: int, slide_id: int) -> Any:
    """Remove a slide from a look.

    Who may: director, but not by a link for one tournament.
    """
    return _edit(_director_caller(request), editing.remove_slide, look_id, slide_id)


@router.post("/{int:look_id}/sounds/{cue}", response=LookOut, openapi_extra=FILE_BODY)
def set_sound(request: HttpRequest, look_id: int, cue: Cue) -> Any:
    """Set the sound that a look plays for one cue.

    `cue` is `level`, `break`, `last_minute`, `move` or `announcement`.

    Who may: director, but not by a link for one tournament.
    """
    caller, content = _director_caller_and_file(request)
    return _edit(caller, editing.set_file, look_id, cue, sounds.sound(content))


@router.post("/{int:look_id}/sounds/{cue}/delete", response=LookOut)
def remove_sound(request: HttpRequest, look_id: int, cue: Cue) -> Any:
    """Remove a cue's sound, and go back to the built-in chime.

    Who may: director, but not by a link for one tournament.
    """
    return _edit(_director_caller(request), editing.remove_file, look_id, cue)


@routers.tournament_router.get("/{slug}/look", response=LookInUse)
def look_in_use(request: HttpRequest, slug: str) -> Any:
    """Read the tournament's look, its ticker, and the chip legend as it stands.

    Who may: director, floor, cashier.
    """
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
