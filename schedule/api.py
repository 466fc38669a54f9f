"""Recurring events, and the calendar."""

import datetime as dt
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from accounts.actors import Actor
from accounts.http import Page, Paging, actor_of, caller_of
from accounts.models import Role
from common.field_types import NO_EXTRA_FIELDS
from common.schemas import from_row
from common.transactions import reading
from engine.refusal import Invalid
from engine.translation import gettext as _
from schedule import feed, listings, nights, planning
from schedule.models import Series
from schedule.rules.plan import Day, Plan
from schedule.words import pattern_in_words

router = Router(tags=["schedule"])

MOST_DATES = 1000


class SeriesOut(Plan):
    id: int
    stopped: bool
    time_zone: str = Field(description="The template's")
    pattern: str = Field(description="In words")


class SeriesChanged(SeriesOut):
    message: str
    nights: dict[planning.Fate, list[dt.date]] = Field(description="What happened to which")


class OneDate(BaseModel):
    model_config = NO_EXTRA_FIELDS

    date: Day


class DateOut(BaseModel):
    date: dt.date
    starts_at: dt.datetime
    status: listings.Status
    slug: str | None = Field(description="Its tournament's, once that is made")
    opens_on: dt.date | None = Field(description="When that is to be made")


class DateChanged(BaseModel):
    message: str
    slug: str | None


class DateRange(Paging):
    since: Day | None = Field(default=None, description="Null for today")
    until: Day | None = Field(default=None, description="Null for a year on, which is the most")


class ItemOut(BaseModel):
    uid: UUID = Field(description="As in the feed")
    name: str
    starts_at: dt.datetime
    status: listings.Status
    price_minor: int
    currency: str
    path: str | None = Field(description="Of its public page, if it has one")


@router.get("/calendar", response=Page[ItemOut])
def calendar(request: HttpRequest, paging: Query[DateRange]) -> Any:
    """List what the public calendar shows, the soonest first.

    `since` and `until` can be up to a year apart.

    Who may: director, floor, cashier, dealer.
    """
    now = timezone.now()
    with reading():
        since = paging.since or now.astimezone(listings.room_zone()).date()
        until = paging.until or since + feed.LOOKS_AHEAD
        if not since <= until <= since + feed.LOOKS_AHEAD:
            raise Invalid(_("`until` must be from `since` to a year after it."))
        items = listings.calendar(since, until, now)
    return paging.of(
        [
            from_row(
                ItemOut,
                item,
                price_minor=item.terms.entry_price,
                currency=item.terms.currency,
                path=item.path or None,
            )
            for item in items
        ]
    )


@router.get("/series", response=Page[SeriesOut])
def list_series(request: HttpRequest, paging: Query[Paging]) -> Any:
    """List the recurring events.

    Who may: director, but not by a link for one tournament.
    """
    _require_director(request)
    all_series = Series.objects.select_related("template").order_by("id")
    return paging.page(all_series, lambda shown: list(map(_series_json, shown)))


@router.post("/series", response={201: SeriesChanged})
def start_series(request: HttpRequest, body: Plan) -> Any:
    """Start a recurring event, and make the nights that are near.

    In the answer, `nights` has the dates that were `made`, `updated`, `called_off`, `on_again` or
    `left`.

    Who may: director, but not by a link for one tournament.
    """
    return Status(201, _change_series(request, lambda actor: planning.start(actor, body)))


@router.get("/series/{int:series_id}", response=SeriesOut)
def get_series(request: HttpRequest, series_id: int) -> Any:
    """Read a recurring event.

    Who may: director, but not by a link for one tournament.
    """
    _require_director(request)
    return _series_json(nights.find(series_id))


@router.post("/series/{int:series_id}", response=SeriesChanged)
def change_series(request: HttpRequest, series_id: int, body: Plan) -> Any:
    """Change what is given of a recurring event.

    Nights that nobody has entered change too, and the rest are left.

    In the answer, `nights` has the dates that were `made`, `updated`, `called_off`, `on_again` or
    `left`.

    Who may: director, but not by a link for one tournament.
    """
    changes = body.model_dump(exclude_unset=True)
    return _change_series(request, lambda actor: planning.change(actor, series_id, changes))


@router.post("/series/{int:series_id}/stop", response=SeriesChanged)
def stop_series(request: HttpRequest, series_id: int) -> Any:
    """Make no more nights, and call off those that nobody has entered.

    In the answer, `nights` has the dates that were `made`, `updated`, `called_off`, `on_again` or
    `left`.

    Who may: director, but not by a link for one tournament.
    """
    return _change_series(request, lambda actor: planning.stop(actor, series_id))


@router.post("/series/{int:series_id}/resume", response=SeriesChanged)
def resume_series(request: HttpRequest, series_id: int) -> Any:
    """Resume a recurring event that was stopped.

    In the answer, `nights` has the dates that were `made`, `updated`, `called_off`, `on_again` or
    `left`.

    Who may: director, but not by a link for one tournament.
    """
    return _change_series(request, lambda actor: planning.resume(actor, series_id))


@router.post("/series/{int:series_id}/separate-template", response=SeriesChanged)
def separate_template(request: HttpRequest, series_id: int) -> Any:
    """Replace a template that has been played with an archived copy of it.

    Until then, a change to that night's result is refused unless a director overrules.

    Who may: director, but not by a link for one tournament.
    """
    return _change_series(request, lambda actor: planning.separate_template(actor, series_id))


@router.get("/series/{int:series_id}/dates", response=Page[DateOut])
def list_dates(request: HttpRequest, series_id: int, paging: Query[Paging]) -> Any:
    """List a recurring event's dates to come, up to 1,000.

    `status` is `planned`, `open`, `finished` or `cancelled`.

    Who may: director, but not by a link for one tournament.
    """
    _require_director(request)
    with reading():
        coming = listings.coming(nights.find(series_id), timezone.now(), MOST_DATES)
    return paging.of(
        [from_row(DateOut, date, slug=date.tournament and date.tournament.slug) for date in coming]
    )


@router.post("/series/{int:series_id}/skip", response=DateChanged)
def skip_date(request: HttpRequest, series_id: int, body: OneDate) -> Any:
    """Call off one date of a recurring event.

    The answer has its tournament's `slug`, if it has one.

    Who may: director, but not by a link for one tournament.
    """
    return _change_date(request, nights.skip, series_id, body.date)


@router.post("/series/{int:series_id}/restore", response=DateChanged)
def restore_date(request: HttpRequest, series_id: int, body: OneDate) -> Any:
    """Put a date that was skipped back on.

    The answer has its tournament's `slug`, if it has one.

    Who may: director, but not by a link for one tournament.
    """
    return _change_date(request, nights.restore, series_id, body.date)


@router.post("/series/{int:series_id}/open", response=DateChanged)
def open_date(request: HttpRequest, series_id: int, body: OneDate) -> Any:
    """Make a date's tournament now.

    The answer has its `slug`.

    Who may: director, but not by a link for one tournament.
    """
    return _change_date(request, nights.open_early, series_id, body.date)


def _series_json(series: Series) -> dict[str, Any]:
    # As JSON, since the answer is stored for a retry.
    return series.plan.model_dump(mode="json") | {
        "id": series.pk,
        "stopped": series.stopped,
        "time_zone": series.template.time_zone,
        "pattern": pattern_in_words(series.plan.recurrence),
    }


def _require_director(request: HttpRequest) -> Actor:
    actor = actor_of(request)
    actor.require(Role.DIRECTOR)
    return actor


def _change_series(
    request: HttpRequest, work: Callable[[Actor], planning.Outcome]
) -> dict[str, Any]:
    actor = _require_director(request)

    def answer() -> dict[str, Any]:
        outcome = work(actor)
        fates = {fate: [day.isoformat() for day in days] for fate, days in outcome.fates.items()}
        return _series_json(outcome.series) | {"message": outcome.message, "nights": fates}

    return caller_of(request).once(answer)


def _change_date(
    request: HttpRequest, work: Callable[[Actor, int, dt.date], str], series_id: int, day: dt.date
) -> dict[str, Any]:
    actor = _require_director(request)

    def answer() -> dict[str, Any]:
        message = work(actor, series_id, day)
        night = nights.find(series_id).nights.filter(date=day)
        slug = night.values_list("tournament__slug", flat=True).first()
        return {"message": message, "slug": slug}

    return caller_of(request).once(answer)
