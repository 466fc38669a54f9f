"""One date of a series: making its tournament, and calling it off or on again."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.callers import Caller
from accounts.models import Role
from common import failures, transactions
from engine.refusal import Refused
from leagues import changes as leagues
from schedule.models import Night, Series
from schedule.words import day_in_words
from tournaments.flights.commands.planning import FlightChanges, change_flight
from tournaments.models import Flight, SignUp, Tournament
from tournaments.setup.commands.settings import Settings, change_settings, create_tournament
from tournaments.state import lookups

MISSED_AFTER = timedelta(days=2)


def find(series_id: int, among: QuerySet[Series] | None = None) -> Series:
    if found := (Series.objects.all() if among is None else among).filter(pk=series_id).first():
        return found
    raise failures.Missing(_("There is no recurring event {id}.").format(id=series_id))


@contextmanager
def holding(actor: Actor, series_id: int) -> Iterator[Series]:
    """One transaction with the series locked, which is always before any of its tournaments."""
    actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy(), transaction.atomic():
        transactions.limit_lock_waits()
        yield find(series_id, Series.objects.select_for_update(no_key=True))


def make(actor: Actor, night: Night) -> None:
    """Give a night its tournament, as the template stands now."""
    series, template = night.series, night.series.template
    terms = template.terms_for_a_copy.model_copy(update=own_terms(series, night.date))
    answer = create_tournament(Caller(actor), terms, template.shared_levels, copying=template)
    night.tournament = lookups.find(answer["slug"])
    night.save()
    leagues.follow(template, night.tournament)


def own_terms(series: Series, day: date) -> dict[str, Any]:
    """Those that come from the series, and not from its template."""
    return {"name": series.name, "public": series.public, "starts_at": series.start_on(day)}


def due(series: Series, now: datetime) -> list[date]:
    """The dates that should have a tournament by now, and have not."""
    since = series.first_playable(now)
    known = set(series.nights.filter(date__gte=since).values_list("date", flat=True))
    near = series.dates(since, series.today(now) + timedelta(series.days_ahead))
    return [day for day in near if day not in known]


def make_those_due(actor: Actor, series: Series) -> list[date]:
    """The series must be held."""
    days = due(series, timezone.now())
    for day in days:
        make(actor, Night(series=series, date=day))
    return days


def missed(now: datetime) -> QuerySet[Night]:
    """Those that were made and never played, which would wait in the lobby for ever."""
    to_come = Flight.objects.filter(void=False, day=1, starts_at__gte=now - MISSED_AFTER)
    stale = (
        Tournament.objects.filter(archived=False, starts_at__lt=now - MISSED_AFTER)
        .exclude(pk__in=to_come.values("tournament"))
        .exclude(flights__clock_started=True)
        .exclude(entries__void=False)
        .exclude(pk__in=SignUp.objects.waiting().values("tournament"))
    )
    return Night.objects.filter(off="", tournament__in=stale)


def put_away_those_missed(actor: Actor, series: Series) -> None:
    """The series must be held."""
    for night in missed(timezone.now()).filter(series=series):
        if not is_in_use(night):
            call_off(actor, night, Night.Off.MISSED)


def open_early(actor: Actor, series_id: int, day: date) -> str:
    """Make a date's tournament now, so that it can be changed and can take entries."""
    with holding(actor, series_id) as series:
        night = _night_on(series, day)
        if is_off(night):
            raise Refused(_about(night, _("{name} on {day} is off. Restore it first.")))
        if night.tournament:
            raise Refused(_about(night, _("{name} on {day} is open already.")))
        make(actor, night)
    return _about(night, _("{name} on {day} is open."))


def skip(actor: Actor, series_id: int, day: date) -> str:
    with holding(actor, series_id) as series:
        night = _night_on(series, day)
        if is_off(night):
            raise Refused(_about(night, _("{name} on {day} is off already.")))
        if is_in_use(night):
            said = _(
                "{name} on {day} has players or sign-ups, or has started. "
                "Unregister them first, or archive it in its own settings."
            )
            raise Refused(_about(night, said))
        call_off(actor, night, Night.Off.SKIPPED)
    archived = (
        _(" Its tournament has been archived, and sells nothing.") if night.tournament else ""
    )
    return _about(night, _("{name} on {day} is skipped.")) + archived


def restore(actor: Actor, series_id: int, day: date) -> str:
    with holding(actor, series_id) as series:
        night = _night_on(series, day)
        if not is_off(night):
            raise Refused(_about(night, _("{name} on {day} has not been skipped.")))
        if not series.falls_on(day):
            raise Refused(_about(night, _("{day} is no longer one of the dates of {name}.")))
        call_on(actor, night)
        make_those_due(actor, series)
    return _about(night, _("{name} on {day} is on again."))


def is_off(night: Night) -> bool:
    """Its tournament has the last word, since that can be archived in its own settings."""
    return night.tournament.archived if night.tournament else bool(night.off)


def is_in_use(night: Night) -> bool:
    """Then it is the director's to change. It stays locked, so that nobody enters meanwhile."""
    if night.tournament is None:
        return False
    event = night.tournament = lookups.lock(night.tournament.slug)
    started = event.flights.filter(clock_started=True)
    return any(
        rows.exists() for rows in (started, event.entries.standing(), event.sign_ups.waiting())
    )


def call_off(actor: Actor, night: Night, why: Night.Off) -> None:
    night.off = why
    night.save()
    if night.tournament:
        _archive(actor, night.tournament, True, by_phone=False)


def call_on(actor: Actor, night: Night) -> None:
    if night.tournament is None:
        night.delete()
        return
    night.off = ""
    night.save()
    _archive(actor, night.tournament, False, night.series.template.self_registration)
    leagues.follow(night.series.template, night.tournament)  # it may have joined one meanwhile


def _archive(actor: Actor, tournament: Tournament, archived: bool, by_phone: bool) -> None:
    """Its address still opens, so signing up stops too, unless other nights would copy that."""
    if Series.objects.filter(template=tournament).exists():
        by_phone = tournament.self_registration
    adjust(actor, tournament, archived=archived, self_registration=by_phone)


def adjust(actor: Actor, tournament: Tournament, **terms: Any) -> None:
    if any(getattr(tournament, name) != value for name, value in terms.items()):
        caller, was = Caller(actor, reason=_("By its recurring event")), tournament.starts_at
        change_settings(caller, tournament.slug, Settings(**terms))
        tournament.refresh_from_db()
        if was and was != tournament.starts_at:
            _move_later_flights(caller, tournament, was)


def _move_later_flights(caller: Caller, tournament: Tournament, was: datetime) -> None:
    """They keep their distance from the start, by the clock on the wall."""
    assert tournament.starts_at is not None
    zone = tournament.zone
    shift = tournament.starts_at.astimezone(zone) - was.astimezone(zone)
    for flight in tournament.all_flights[1:]:
        if shift and flight.starts_at:
            starts_at = flight.starts_at.astimezone(zone) + shift
            change_flight(
                caller, tournament.slug, FlightChanges(flight=flight.address, starts_at=starts_at)
            )


def _night_on(series: Series, day: date) -> Night:
    night = series.nights.filter(date=day).first()
    if night is None and not series.falls_on(day):
        said = _("{day} is not one of the dates of {name}.")
        raise failures.Missing(_about(Night(series=series, date=day), said))
    night = night or Night(series=series, date=day)
    if day < series.first_playable(timezone.now()):
        raise Refused(_about(night, _("{name} on {day} is in the past.")))
    return night


def _about(night: Night, said: str) -> str:
    return said.format(name=night.series.name, day=day_in_words(night.date))
