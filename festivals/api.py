"""Routes for festivals."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from accounts.http import Page, Paging, actor_of
from accounts.models import Role
from common.transactions import reading
from festivals import changes, overview
from festivals.imports import ScheduleChoices, ScheduleImport
from festivals.overview import Overview
from festivals.schedule_file import SCHEDULE
from leagues.api.shared import Removed, remove_once, save_once, viewer_of
from leagues.rules.scoring import Number, Scoring
from spreadsheets.grid import GridRead
from tournaments.models import Festival
from tournaments.rules.terms import Terms

router = Router(tags=["festivals"])


class FestivalOut(BaseModel):
    slug: str
    name: str
    description: str
    scoring: Scoring


class StartOut(BaseModel):
    slug: str = Field(description="The tournament's, or one flight's")
    name: str
    starts_at: datetime | None
    currency: str
    price_minor: int
    guarantee_minor: int


class FestivalInFull(FestivalOut):
    schedule: list[StartOut]


class RankOut(BaseModel):
    rank: int
    player_id: int
    name: str
    points: Number
    events: int
    wins: int


class DraftOut(BaseModel):
    row: int
    is_new: bool = Field(description="If not, it is in the festival already, and is left as it is")
    days: int = Field(description="Its flights and days, as the sheet lists them")
    settings: Terms


class SchedulePreview(GridRead):
    events: list[DraftOut]


class ScheduleImported(GridRead):
    created: list[str] = Field(description="The new tournaments' slugs")


@contextmanager
def _reading(request: HttpRequest, slug: str) -> Iterator[Overview]:
    viewer = viewer_of(request)
    with reading():
        yield Overview(overview.find(viewer, slug), viewer)


def _locked(request: HttpRequest, slug: str) -> Festival:
    return overview.find(viewer_of(request), slug, locked=True)


def _out(festival: Festival) -> FestivalOut:
    return FestivalOut.model_validate(festival, from_attributes=True)


@router.get("", response=Page[FestivalOut])
def list_festivals(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List the festivals, the newest first.

    Who may: director, floor, cashier, dealer.
    """
    return paging.page(overview.visible_to(viewer_of(request)), lambda rows: list(map(_out, rows)))


@router.post("", response={201: FestivalOut})
def create_festival(request: HttpRequest, body: changes.NewFestival) -> Any:
    """Create a festival. Its leaderboard takes a season's scoring, where a night is an event.

    Who may: director, but not by a link for one tournament.
    """
    return Status(201, save_once(request, lambda: _out(changes.create(body))))


@router.get("/{slug}", response=FestivalInFull)
def get_festival(request: HttpRequest, slug: str) -> Any:
    """Read a festival, with a line of its schedule for each event, flight and day.

    Who may: director, floor, cashier, dealer.
    """
    with _reading(request, slug) as seen:
        schedule = [
            StartOut(
                slug=event.address,
                name=event.title,
                starts_at=at,
                currency=event.currency,
                price_minor=event.entry_price,
                guarantee_minor=event.guarantee_minor,
            )
            for event, at in seen.starts
        ]
        return FestivalInFull(**dict(_out(seen.festival)), schedule=schedule)


@router.post("/{slug}", response=FestivalOut)
def change_festival(request: HttpRequest, slug: str, body: changes.FestivalChange) -> Any:
    """Change the name, description or scoring that is given.

    Who may: director, but not by a link for one tournament.
    """
    return save_once(request, lambda: _out(changes.change(_locked(request, slug), body)))


@router.post("/{slug}/delete", response=Removed)
def delete_festival(request: HttpRequest, slug: str) -> Any:
    """Delete a festival. Its tournaments stay.

    Who may: director, but not by a link for one tournament.
    """
    return remove_once(request, lambda: _locked(request, slug).delete())


@router.post("/{slug}/events", response=FestivalOut)
def add_to_festival(request: HttpRequest, slug: str, body: changes.OneEvent) -> Any:
    """Put a tournament in the festival. It can be in only one.

    Who may: director, but not by a link for one tournament.
    """

    def add() -> FestivalOut:
        changes.add_event(festival := _locked(request, slug), body.tournament)
        return _out(festival)

    return save_once(request, add)


@router.post("/{slug}/events/remove", response=Removed)
def remove_from_festival(request: HttpRequest, slug: str, body: changes.OneEvent) -> Any:
    """Take a tournament out of the festival. The tournament stays.

    Who may: director, but not by a link for one tournament.
    """
    return remove_once(
        request, lambda: changes.remove_event(_locked(request, slug), body.tournament)
    )


@router.get("/{slug}/leaderboard", response=Page[RankOut])
def get_leaderboard(request: HttpRequest, slug: str, paging: Query[Paging]) -> Any:
    """Read the leaderboard, which counts the public events that have finished, but no satellite.

    Who may: director, floor, cashier, dealer.
    """
    with _reading(request, slug) as seen:
        return paging.of(
            [
                RankOut(
                    rank=line.rank,
                    player_id=player.pk,
                    name=player.name,
                    points=line.points,
                    events=line.nights,
                    wins=line.wins,
                )
                for player, line in seen.leaderboard
            ]
        )


@router.post("/{slug}/schedule/preview", response=SchedulePreview)
def preview_schedule(request: HttpRequest, slug: str, choices: Query[ScheduleChoices]) -> Any:
    """Read a schedule, and say which events it would create. The body is the file's bytes.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    grid = SCHEDULE.open(request.body, choices)
    with _reading(request, slug) as seen:
        events = [
            DraftOut(row=planned.row, is_new=is_new, days=1 + len(planned.later), settings=terms)
            for planned, terms, _levels, is_new in ScheduleImport(
                seen.festival, grid, choices
            ).drafts
        ]
    return SchedulePreview(events=events, **grid.summary())


@router.post("/{slug}/schedule", response={201: ScheduleImported})
def import_schedule(request: HttpRequest, slug: str, choices: Query[ScheduleChoices]) -> Any:
    """Create a schedule's events as copies of a template, all or none.

    The body is the file's bytes. An event that the festival has already, with the same name and
    start, is left as it is.

    Who may: director, but not by a link for one tournament.
    """
    (actor := actor_of(request)).require(Role.DIRECTOR)
    grid = SCHEDULE.open(request.body, choices)

    def save() -> ScheduleImported:
        created = ScheduleImport(_locked(request, slug), grid, choices).save(actor)
        return ScheduleImported(created=created, **grid.summary())

    return Status(201, save_once(request, save))
