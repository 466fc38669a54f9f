"""Creating a festival's events from its schedule, each as a copy of a template."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Count
from django.utils import timezone
from django.utils.functional import cached_property
from pydantic import Field

from accounts.actors import Actor
from accounts.callers import Caller
from common import failures, money
from common.field_types import Name
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from festivals import changes
from festivals.schedule_file import PlannedEvent, read_schedule
from leagues.files.cells import CellParser, DateOrder
from spreadsheets.grid import Choices, Grid
from spreadsheets.rows import brief
from tournaments.flights.commands import planning
from tournaments.models import Festival, Tournament
from tournaments.rules import structure
from tournaments.rules.presets import PRESETS
from tournaments.rules.structure import Level
from tournaments.rules.terms import Terms
from tournaments.setup.commands.settings import create_tournament
from tournaments.state import defaults, lookups

# Words in a name that a template's ordinary Hold'em event would not live up to.
_SPECIAL = re.compile(
    r"(?i)omaha|\bplo|h\.?o\.?r\.?s\.?e|mixed|stud|razz|shoot.?out|heads.?up|satellite|bounty|\bpko"
)


class ScheduleChoices(Choices):
    template: Name = Field(
        default="", description="A one-day tournament's slug. Empty for the `casino` preset"
    )
    date_order: DateOrder = Field(default="", description="For dates such as 3/4/2027")


class Draft(NamedTuple):
    planned: PlannedEvent
    terms: Terms
    levels: list[Level]
    is_new: bool  # if not, the festival has an event of this name at this time already

    @property
    def price(self) -> str:
        terms = self.terms
        parts = (terms.buy_in_minor, terms.fee_minor + terms.staff_minor, terms.bounty_minor)
        shown = (money.show(part, terms.currency, terms.locale) for part in parts if part)
        return " + ".join(shown) or _("Free")

    @property
    def guarantee(self) -> str:
        return money.show(self.terms.guarantee_minor, self.terms.currency, self.terms.locale)


@dataclass
class ScheduleImport:
    festival: Festival
    grid: Grid
    choices: ScheduleChoices

    @cached_property
    def template(self) -> Tournament | None:
        template = lookups.find(self.choices.template) if self.choices.template else None
        if template and template.has_flights:
            raise Invalid(_("Choose a one-day template. The schedule gives each event its days."))
        return template

    @cached_property
    def usual(self) -> Terms:
        if self.template:
            return self.template.terms_for_a_copy
        regional = defaults.regional_terms().model_dump(exclude_unset=True)
        return defaults.preset_terms("casino").model_copy(update=regional)

    @cached_property
    def drafts(self) -> list[Draft]:
        usual, grid = self.usual, self.grid
        cells = CellParser(usual.currency, usual.locale, grid.warnings, self.choices.date_order)
        there = self.festival.tournaments.values_list("name", "starts_at")
        taken = {(name, at): days for name, at, days in there.annotate(Count("flights"))}
        drafts = []
        for planned in read_schedule(grid, cells, timezone.localdate()):
            try:
                terms, levels = self._terms(planned), self._levels(planned)
            except failures.EXPECTED as failure:
                message = _("Row {row}: {fault}")
                fault = failures.sentence_for(failure)
                raise Invalid(message.format(row=planned.row, fault=fault)) from None
            key, starts = (terms.name, terms.starts_at), planned.flights
            drafts.append(Draft(planned, terms, levels, key not in taken))
            if taken.setdefault(key, starts) < starts:
                message = _("“{name}” is here already. Add its new flights or days under Flights.")
                grid.warnings.add(message, name=terms.name)
            is_set = planned.game or "format" in planned.terms or terms.bounty_minor
            if (special := _SPECIAL.search(planned.name)) and not is_set:
                message = _(
                    "Row {row} says “{text}”, but copies the template. Change it afterwards."
                )
                grid.warnings.add(message, row=planned.row, text=brief(special[0]))
        return drafts

    @property
    def new(self) -> list[Draft]:
        return [draft for draft in self.drafts if draft.is_new]

    def save(self, actor: Actor) -> list[str]:
        """Return the new events' slugs. Call it with the festival locked."""
        if not self.new:
            raise Refused(_("The festival has all of these events already."))
        return [self._create(Caller(actor), draft) for draft in self.new]

    def _terms(self, planned: PlannedEvent) -> Terms:
        given = planned.terms | {"name": planned.name}
        given["starts_at"] = planned.starts_at.replace(tzinfo=ZoneInfo(self.usual.time_zone))
        if "buy_in_minor" in given:  # the template's other prices went with its own buy-in
            given["prices"] = []
        if given.keys() & {"buy_in_minor", "guarantee_minor"}:
            given["guaranteed_prizes_minor"] = []
        terms = Terms.model_validate(dict(self.usual) | given)
        terms.check()
        planning.check_format(terms, has_flights=bool(planned.later))
        return terms

    def _levels(self, planned: PlannedEvent) -> list[Level]:
        usual = self.template.shared_levels if self.template else PRESETS["casino"].levels
        levels = [
            level
            if level.is_break
            else replace(
                level,
                seconds=60 * planned.minutes if planned.minutes else level.seconds,
                game=planned.game or level.game,
            ).tidied()
            for level in usual
        ]
        structure.check(levels)
        return levels

    def _create(self, caller: Caller, draft: Draft) -> str:
        slug = create_tournament(caller, draft.terms, draft.levels, self.template)["slug"]
        changes.add_event(self.festival, slug)
        for start in sorted(draft.planned.later, key=lambda start: start.day):
            minutes = None if start.minutes == draft.planned.minutes else start.minutes
            at = start.starts_at.replace(tzinfo=ZoneInfo(draft.terms.time_zone))
            # A second starting flight brings Day 2 with it.
            if start.day > 1 and (added := lookups.find(slug).flights_of(start.day)):
                changed = planning.FlightChanges(starts_at=at, level_minutes=minutes)
                planning.change_flight(caller, added[0].address, changed)
            else:
                new = planning.NewFlight(day=start.day, starts_at=at, level_minutes=minutes)
                planning.add_flight(caller, slug, new)
        return str(slug)
