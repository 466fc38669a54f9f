"""A report across tournaments, by dates or for a festival. Currencies are never added together."""

from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal, Self

from django.db.models import Q, QuerySet
from pydantic import BaseModel, Field, model_validator

from accounts.actors import names_of
from common.bulk import batches
from common.failures import Missing
from common.field_types import Name
from common.transactions import reading
from engine.translation import gettext as _
from tournaments.models import Entry, Festival, Tournament
from tournaments.reports import summaries
from tournaments.reports.summaries import Figures, Summary

Day = Annotated[date, Field(ge=date(1971, 1, 1), le=date(2999, 1, 1))]
READ = (
    *("slug", "name", "currency", "locale", "finished_at", "finalised_at"),
    *("version", "epoch", "summary", "summary_version"),
)


class Scope(BaseModel):
    since: Day | None = Field(default=None, description="The first day, in each event's time zone")
    until: Day | None = Field(default=None, description="The last day, which is included")
    festival: Name = Field(default="", description="A festival's slug")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.since and self.until and self.since > self.until:
            raise ValueError(_("the first day is after the last"))
        return self

    def has(self, day: date) -> bool:
        return (self.since or day) <= day <= (self.until or day)


class EventLine(Figures):
    slug: str
    name: str
    date: date
    currency: str
    status: Literal["unfinished", "finished", "final"] = Field(description="`final` books")


class CashierLine(BaseModel):
    cashier: str
    name: str
    events: int = 0
    over_minor: int = 0
    short_minor: int = Field(default=0, description="It is not set off against what was over")


class Total(Figures):
    currency: str
    locale: str
    events: int
    cashiers: list[CashierLine]


class Report(BaseModel):
    events: list[EventLine] = Field(description="Those with an entry or any money, by date")
    totals: list[Total] = Field(description="One for each currency")


def make(scope: Scope) -> Report:
    with reading():
        worked_out = [(event, summaries.of(event)) for event in _near(scope).only(*READ)]
        lines = [
            (event, line)
            for event, line in sorted(worked_out, key=lambda pair: pair[1].day)
            if scope.has(line.day) and (line.entries or line.differences or line.unpaid_minor)
        ]
        by_currency = defaultdict(list)
        for event, line in lines:
            by_currency[event.currency].append((event, line))
        report = Report(
            events=[_event_line(event, line) for event, line in lines],
            totals=[_total(by_currency[currency]) for currency in sorted(by_currency)],
        )
    summaries.store(worked_out)
    return report


def _near(scope: Scope) -> QuerySet[Tournament]:
    """The tournaments that could be in scope. Their own time zones then settle it."""
    tournaments = Tournament.objects.order_by("starts_at", "id")
    if scope.festival:
        if not (festival := Festival.objects.filter(slug=scope.festival).first()):
            raise Missing(_("There is no such festival."))
        tournaments = tournaments.filter(festival=festival)
    if scope.since:
        at = datetime.combine(scope.since - timedelta(days=1), time(), UTC)
        open_then = Q(finished_at=None) | Q(finished_at__gte=at)
        tournaments = tournaments.filter(Q(starts_at__gte=at) | Q(starts_at=None) & open_then)
    if scope.until:
        at = datetime.combine(scope.until + timedelta(days=2), time(), UTC)
        tournaments = tournaments.filter(Q(starts_at__lt=at) | Q(starts_at=None, created_at__lt=at))
    return tournaments


def _event_line(event: Tournament, line: Summary) -> EventLine:
    return EventLine(
        **line.model_dump(include=set(Figures.model_fields)),
        slug=event.slug,
        name=event.name,
        date=line.day,
        currency=event.currency,
        status="final" if event.finalised_at else "finished" if event.finished_at else "unfinished",
    )


def _total(lines: list[tuple[Tournament, Summary]]) -> Total:
    sums = {
        name: sum(getattr(line, name) for _event, line in lines) for name in Figures.model_fields
    }
    people: set[int | None] = set()
    for batch in batches(event.pk for event, _line in lines):
        entries = Entry.objects.valid().filter(tournament__in=batch).exclude(player=None)
        people.update(entries.values_list("player", flat=True).distinct())
    sums["players"] = len(people) + sum(line.unnamed for _event, line in lines)
    names = names_of({ref for _event, line in lines for ref in line.differences})
    cashiers = {ref: CashierLine(cashier=ref, name=name) for ref, name in names.items()}
    for ref, differences in (item for _event, line in lines for item in line.differences.items()):
        cashiers[ref].events += 1
        cashiers[ref].over_minor += sum(amount for amount in differences if amount > 0)
        cashiers[ref].short_minor -= sum(amount for amount in differences if amount < 0)
    latest = lines[-1][0]
    return Total(
        **sums,
        currency=latest.currency,
        locale=latest.locale,
        events=len(lines),
        cashiers=sorted(cashiers.values(), key=lambda cashier: (cashier.name, cashier.cashier)),
    )
