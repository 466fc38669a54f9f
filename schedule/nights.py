"""One date of a series: creating its tournament, cancelling it and restoring it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.actors import Actor
from accounts.callers import Caller
from accounts.models import Role
from common import failures, transactions
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import sentences
from leagues import changes
from schedule.models import Night, Series
from schedule.words import day_in_words
from tournaments.flights.commands.planning import FlightChanges, change_flight
from tournaments.models import Flight, SignUp, Tournament
from tournaments.setup.commands.settings import Settings, change_settings, create_tournament
from tournaments.state import lookups

MISSED_AFTER = timedelta(days=2)


def find(series_id: int, among: QuerySet[Series] | None = None) -> Series:
    if series := (Series.objects.all() if among is None else among).filter(pk=series_id).first():
        return series
    raise failures.Missing(_("There is no recurring event {id}.").format(id=series_id))


@contextmanager
def locked(actor: Actor, series_id: int) -> Iterator[Series]:
    """Open a transaction with the series locked. Lock a series before any of its tournaments."""
    actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy(), transaction.atomic():
        transactions.limit_lock_waits()
        yield find(series_id, Series.objects.select_for_update(no_key=True))


def make(actor: Actor, night: Night) -> None:
    """Create a night's tournament by copying the series' template as it is now."""
    series, template = night.series, night.series.template
    terms = template.terms_for_a_copy.model_copy(update=terms_from_series(series, night.date))
    answer = create_tournament(Caller(actor), terms, template.shared_levels, copying=template)
    night.tournament = lookups.find(answer["slug"])
    night.save()
    changes.join_template_leagues(template, night.tournament)


def terms_from_series(series: Series, day: date) -> dict[str, Any]:
    """The terms that a night takes from its series, and not from the template."""
    return {"name": series.name, "public": series.public, "starts_at": series.start_on(day)}


def due(series: Series, now: datetime) -> list[date]:
    """The dates that should have a tournament by now, but have none."""
    since = series.first_playable(now)
    known = set(series.nights.filter(date__gte=since).values_list("date", flat=True))
    near = series.dates(since, series.today(now) + timedelta(series.days_ahead))
    return [day for day in near if day not in known]


def make_due_nights(actor: Actor, series: Series) -> list[date]:
    """The series must be locked."""
    days = due(series, timezone.now())
    for day in days:
        make(actor, Night(series=series, date=day))
    return days


def missed(now: datetime) -> QuerySet[Night]:
    """Nights that were made but never played, which would otherwise stay in the lobby for ever."""
    to_come = Flight.objects.filter(void=False, day=1, starts_at__gte=now - MISSED_AFTER)
    stale = (
        Tournament.objects.filter(archived=False, starts_at__lt=now - MISSED_AFTER)
        .exclude(pk__in=to_come.values("tournament"))
        .exclude(flights__clock_started=True)
        .exclude(entries__void=False)
        .exclude(pk__in=SignUp.objects.open().filter(at_desk=True).values("tournament"))
    )
    return Night.objects.filter(off="", tournament__in=stale)


def archive_missed_nights(actor: Actor, series: Series) -> None:
    """The series must be locked."""
    for night in missed(timezone.now()).filter(series=series):
        if not is_in_use(night, by_replies=False):
            call_off(actor, night, Night.Off.MISSED)


def open_early(actor: Actor, series_id: int, day: date) -> str:
    """Make a date's tournament now, so that it can be changed and can take entries."""
    with locked(actor, series_id) as series:
        night = _night_on(series, day)
        if is_off(night):
            raise Refused(_message_about(night, _("{name} on {day} is off. Restore it first.")))
        if night.tournament:
            raise Refused(_message_about(night, _("{name} on {day} is open already.")))
        make(actor, night)
    return _message_about(night, _("{name} on {day} is open."))


def skip(actor: Actor, series_id: int, day: date) -> str:
    with locked(actor, series_id) as series:
        night = _night_on(series, day)
        if is_off(night):
            raise Refused(_message_about(night, _("{name} on {day} is off already.")))
        if is_in_use(night, by_replies=False):
            message = _(
                "{name} on {day} has players or alternates, or has started. "
                "Unregister them first, or archive it in its own settings."
            )
            raise Refused(_message_about(night, message))
        call_off(actor, night, Night.Off.SKIPPED)
    archived = night.tournament and _("Its tournament has been archived, and sells nothing.")
    return sentences(_message_about(night, _("{name} on {day} is skipped.")), archived)


def restore(actor: Actor, series_id: int, day: date) -> str:
    with locked(actor, series_id) as series:
        night = _night_on(series, day)
        if not is_off(night):
            raise Refused(_message_about(night, _("{name} on {day} has not been skipped.")))
        if not series.falls_on(day):
            raise Refused(
                _message_about(night, _("{day} is no longer one of the dates of {name}."))
            )
        reinstate(actor, night)
        make_due_nights(actor, series)
    return _message_about(night, _("{name} on {day} is on again."))


def is_off(night: Night) -> bool:
    """If the night has a tournament, that decides: it can be archived in its own settings."""
    return night.tournament.archived if night.tournament else bool(night.off)


def is_in_use(night: Night, by_replies: bool = True) -> bool:
    """Whether a night has started, or has players. Its series then leaves it alone.

    This locks the night's tournament, so that nobody can enter before the caller acts on the
    answer.
    """
    if night.tournament is None:
        return False
    tournament = night.tournament = lookups.lock(night.tournament.slug)
    started = tournament.flights.filter(clock_started=True)
    coming = tournament.sign_ups.coming()
    expected = coming if by_replies else coming.filter(at_desk=True)
    return any(rows.exists() for rows in (started, tournament.entries.valid(), expected))


def call_off(actor: Actor, night: Night, why: Night.Off) -> None:
    night.off = why
    night.save()
    if night.tournament:
        _set_archived(actor, night.tournament, True, self_registration=False)


def reinstate(actor: Actor, night: Night) -> None:
    if night.tournament is None:
        night.delete()
        return
    night.off = ""
    night.save()
    _set_archived(actor, night.tournament, False, night.series.template.self_registration)
    # The template may have joined a league while this night was off.
    changes.join_template_leagues(night.series.template, night.tournament)


def adjust(actor: Actor, tournament: Tournament, **terms: Any) -> None:
    """Change a night's settings on its series' behalf, if they differ from `terms`."""
    if any(getattr(tournament, name) != value for name, value in terms.items()):
        caller, old_start = Caller(actor, reason=_("By its recurring event")), tournament.starts_at
        change_settings(caller, tournament.slug, Settings(**terms))
        tournament.refresh_from_db()
        if old_start and old_start != tournament.starts_at:
            _move_later_flights(caller, tournament, old_start)


def _set_archived(
    actor: Actor, tournament: Tournament, archived: bool, self_registration: bool
) -> None:
    """Archive a night's tournament, or bring it back.

    An archived tournament's address still opens, so signing up by phone is switched off too. A
    template is the exception, since later nights would copy that setting.
    """
    if Series.objects.filter(template=tournament).exists():
        self_registration = tournament.self_registration
    adjust(actor, tournament, archived=archived, self_registration=self_registration)


def _move_later_flights(caller: Caller, tournament: Tournament, old_start: datetime) -> None:
    """Move the other flights as far as the start has moved, in local time."""
    assert tournament.starts_at is not None
    zone = tournament.zone
    shift = tournament.starts_at.astimezone(zone) - old_start.astimezone(zone)
    for flight in tournament.all_flights[1:]:
        if shift and flight.starts_at:
            starts_at = flight.starts_at.astimezone(zone) + shift
            change_flight(
                caller, tournament.slug, FlightChanges(flight=flight.address, starts_at=starts_at)
            )


def _night_on(series: Series, day: date) -> Night:
    """The night on this date, unsaved if it is only planned. A past date is refused."""
    night = series.nights.filter(date=day).first()
    if night is None and not series.falls_on(day):
        message = _("{day} is not one of the dates of {name}.")
        raise failures.Missing(_message_about(Night(series=series, date=day), message))
    night = night or Night(series=series, date=day)
    if day < series.first_playable(timezone.now()):
        raise Refused(_message_about(night, _("{name} on {day} is in the past.")))
    return night


def _message_about(night: Night, message: str) -> str:
    return message.format(name=night.series.name, day=day_in_words(night.date))
