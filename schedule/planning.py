"""Starting, changing and stopping a series, and what that does to nights already made."""

from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.actors import Actor
from accounts.callers import Caller
from accounts.models import Role
from common import transactions
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import sentences
from leagues import changes as leagues
from schedule import nights
from schedule.models import Night, Series
from schedule.rules.plan import Plan
from schedule.words import days_in_words
from tournaments.models import Tournament
from tournaments.setup.commands.settings import create_tournament
from tournaments.state import lookups


class Fate(StrEnum):
    """What a change to a series did to one of its nights."""

    MADE = "made"
    UPDATED = "updated"
    CALLED_OFF = "called_off"
    ON_AGAIN = "on_again"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Outcome:
    series: Series
    headline: str
    fates: Mapping[Fate, list[date]]

    @property
    def message(self) -> str:
        templates = {
            Fate.MADE: _("Now open: {days}."),
            Fate.UPDATED: _("Changed to match: {days}."),
            Fate.CALLED_OFF: _("Called off and archived: {days}."),
            Fate.ON_AGAIN: _("On again: {days}."),
            Fate.LEFT: _("Left as it was, since it has players or has started: {days}."),
        }
        sentences = [
            templates[fate].format(days=days_in_words(days)) for fate, days in self.fates.items()
        ]
        return " ".join([self.headline.format(name=self.series.name), *sentences])


def start(actor: Actor, plan: Plan) -> Outcome:
    actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy(), transaction.atomic():
        series = _save(Series(), plan)
        if next(series.dates(series.first_playable(timezone.now())), None) is None:
            raise Invalid(_("All of its dates are in the past."))
        return Outcome(
            series, _("{name} is on the schedule."), _update_nights(actor, series, series)
        )


def change(actor: Actor, series_id: int, changes: Mapping[str, Any]) -> Outcome:
    with nights.locked(actor, series_id) as series:
        before = copy(series)
        _save(series, Plan.model_validate(dict(series.plan) | dict(changes)))
        headline = _("Saved {name}.")
        if series.template != before.template:
            kept = _("Nights that are open keep the old template’s settings.")
            headline = sentences(headline, kept)
        return Outcome(series, headline, _update_nights(actor, series, before))


def separate_template(actor: Actor, series_id: int) -> Outcome:
    """Replace a template that has been played with a copy, so that edits change no result."""
    with nights.locked(actor, series_id) as series:
        played = series.template
        if not played.finished_at:
            raise Refused(_("Its template has not been played, so it can be edited as it is."))
        name = _("{name} (template)").format(name=series.name[:80])
        changes = {"name": name, "archived": True, "public": False}
        terms = played.terms.model_copy(update=changes)
        answer = create_tournament(Caller(actor), terms, played.shared_levels, copying=played)
        series.template = lookups.find(answer["slug"])
        series.save()
        leagues.add_new_template(played, series.template)
        headline = _("{name} has a template of its own. Edit that to change later nights.")
        return Outcome(series, headline, {})


def stop(actor: Actor, series_id: int) -> Outcome:
    return _set_stopped(actor, series_id, True, _("{name} has stopped."))


def resume(actor: Actor, series_id: int) -> Outcome:
    return _set_stopped(actor, series_id, False, _("{name} is on the schedule."))


def _set_stopped(actor: Actor, series_id: int, stopped: bool, headline: str) -> Outcome:
    with nights.locked(actor, series_id) as series:
        if series.stopped == stopped:
            raise Refused(sentences(_("Nothing has changed."), headline.format(name=series.name)))
        before, series.stopped = copy(series), stopped
        series.save()
        return Outcome(series, headline, _update_nights(actor, series, before))


def _save(series: Series, plan: Plan) -> Series:
    template = Tournament.objects.filter(slug=plan.template).first()
    if template is None:
        raise Invalid(_("Choose one of the tournaments here as the template."))
    for name, value in plan:
        setattr(series, name, template if name == "template" else value)
    series.name = plan.name or template.name
    series.public = template.public if plan.public is None else plan.public
    series.first_date = plan.first_date or series.today(timezone.now())
    series.plan.recurrence.check()
    series.save()
    return series


def _update_nights(actor: Actor, series: Series, before: Series) -> dict[Fate, list[date]]:
    """Update the coming nights to match the series. `before` is the series before its change."""
    now, fates = timezone.now(), defaultdict(list)
    since = min(series.first_playable(now), before.first_playable(now))
    for night in series.nights.filter(date__gte=since).exclude(tournament=None).order_by("date"):
        if fate := _update_night(actor, night, before):
            fates[fate].append(night.date)
    _use_template_as_night(series)
    if made := nights.make_due_nights(actor, series):
        fates[Fate.MADE] = made
    return dict(fates)


def _update_night(actor: Actor, night: Night, before: Series) -> Fate | None:
    old, new = (nights.terms_from_series(series, night.date) for series in (before, night.series))
    # Apply only what changed in the series, so that a director's edits to this night survive.
    changes = {name: value for name, value in new.items() if value != old[name]}
    is_on = night.series.falls_on(night.date)
    if not changes and is_on == before.falls_on(night.date):
        return None
    in_use, is_off = nights.is_in_use(night), nights.is_off(night)
    if in_use:
        return Fate.LEFT if not is_off and (changes or not is_on) else None
    assert night.tournament is not None
    nights.adjust(actor, night.tournament, **changes)
    if is_off and is_on and night.off == Night.Off.DROPPED:
        nights.reinstate(actor, night)
        return Fate.ON_AGAIN
    if is_off:
        return None
    if not is_on:
        nights.call_off(actor, night, Night.Off.DROPPED)
        return Fate.CALLED_OFF
    return Fate.UPDATED if changes else None


def _use_template_as_night(series: Series) -> None:
    """If the template itself starts on one of the dates, it is that night: no copy is made."""
    template = series.template
    if not template.starts_at or template.archived or template.public != series.public:
        return
    day = series.today(template.starts_at)
    fits = series.falls_on(day) and series.start_on(day) == template.starts_at
    if fits and not Night.objects.filter(tournament=template).exists():
        series.nights.get_or_create(date=day, defaults={"tournament": template})
