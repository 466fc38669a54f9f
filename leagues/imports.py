"""Importing past results: a plan that can be shown, and then carried out."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from accounts.callers import Caller
from common import money
from common.field_types import Name
from engine.refusal import Refused
from leagues import changes, matching, outcomes
from leagues.bodies import Day
from leagues.files.cells import DateOrder
from leagues.files.reader import Figures, SheetNight
from leagues.files.results import Sheet, read_results
from leagues.matching import Person
from leagues.models import Import, ImportedResult, Night, Season
from leagues.rules import formula
from players import directory
from spreadsheets.rows import Warnings

Stored = tuple[int | None, int | None, Decimal | None, Decimal, int]
_STORED = ("player_id", "place", "points", "knockouts", "won_minor")


class Options(BaseModel):
    figures: Figures = Field(default="", description="Which they are, where the file cannot tell")
    dates: DateOrder = ""
    name: Name = Field(default="", description="For a file of one night that gives it no name")
    date: Day | None = Field(default=None, description="Likewise")
    match: list[Annotated[str, Field(pattern=r"^[0-9a-f]{12}:[0-9]{1,18}$")]] = Field(
        default=[], description="A person's key, a colon, and a player's id or 0 for a new player"
    )

    @property
    def chosen(self) -> dict[str, int]:
        return {key: int(pk) for key, pk in (each.split(":") for each in self.match)}


def read(season: Season, data: bytes, options: Options) -> Sheet:
    league = season.league
    sheet = read_results(data, league.currency, league.locale, options.figures, options.dates)
    if len(sheet.nights) == 1:
        only = sheet.nights[0]
        only.name, only.date = only.name or options.name, only.date or options.date
    return sheet


def store(caller: Caller, season: Season, sheet: Sheet, options: Options) -> dict[str, Any]:
    """The plan is made afresh under the lock, so two directors cannot both add a night."""
    return changes.once(
        caller, lambda: Plan(changes.hold(season), sheet, options.chosen).carry_out()
    )


@dataclass(frozen=True, slots=True)
class PlannedNight:
    sheet: SheetNight
    verdict: Literal["new", "same", "changed"]
    stored: Night | None = None

    @property
    def entries(self) -> int:
        least = outcomes.least_field([result.place for result in self.sheet.results])
        return max(self.sheet.entries or 0, least)

    @property
    def has_points(self) -> bool:
        return any(result.points is not None for result in self.sheet.results)

    @property
    def winner(self) -> str:
        results = self.sheet.results
        return min(results, key=lambda r: (not r.place, r.place, -(r.points or 0))).person.name


@dataclass
class Plan:
    season: Season
    sheet: Sheet
    chosen: Mapping[str, int]

    @cached_property
    def _by_row(self) -> dict[int, Person]:
        lines = {r.person.row: r.person for night in self.sheet.nights for r in night.results}
        people = matching.match((lines[row] for row in sorted(lines)), self.chosen)
        self._recall(people)
        return people

    def _recall(self, people: dict[int, Person]) -> None:
        """A doubtful name is whoever it was taken for last time, as their result shows."""
        held = {
            (night.date or night.name.casefold(), *row[:3])
            for night, rows in self._held.items()
            for row in rows
        }
        taken = {person.player for person in people.values() if person.verdict == "known"}
        for night in self.sheet.nights:
            for result in night.results:
                person = people[result.person.row]
                if person.verdict == "known" or person.key in self.chosen:
                    continue
                for player in set(person.maybe) - taken:
                    label = night.date or night.name.casefold()
                    if label and (label, player.pk, result.place, result.points) in held:
                        person.player = player

    @cached_property
    def people(self) -> list[Person]:
        """Of the nights that are new or have changed. Those who need a look come first."""
        rows = {
            result.person.row
            for night in self.nights
            if not (night.stored and night.stored.sheet_digest == _digest(night.sheet))
            for result in night.sheet.results
        }
        everyone = dict.fromkeys(person for row, person in self._by_row.items() if row in rows)
        return sorted(everyone, key=lambda person: (not person.maybe, person.line.row))

    @cached_property
    def _held(self) -> dict[Night, Counter[Stored]]:
        nights = self.season.nights.exclude(source=None).order_by("id")
        rows: dict[int, Counter[Stored]] = defaultdict(Counter)
        for row in ImportedResult.objects.filter(night__in=nights).values_list("night", *_STORED):
            rows[row[0]][row[1:]] += 1
        return {night: rows[night.pk] for night in nights}

    def _rows_of(self, night: SheetNight) -> list[Stored]:
        players = (self._by_row[result.person.row].player for result in night.results)
        return [
            (player.pk if player else None, r.place, r.points, r.knockouts, r.won_minor)
            for player, r in zip(players, night.results, strict=True)
        ]

    @cached_property
    def nights(self) -> list[PlannedNight]:
        free, planned = dict(self._held), []
        for night in self.sheet.nights:
            digest = _digest(night)
            if unchanged := next((each for each in free if each.sheet_digest == digest), None):
                del free[unchanged]  # whatever differs is a correction that was made here
                planned.append(PlannedNight(night, "same", unchanged))
                continue
            rows = Counter(self._rows_of(night))
            twins = [each for each, held in free.items() if _is_same(night, each, held == rows)]
            if not twins:
                planned.append(PlannedNight(night, "new"))
                continue
            stored = max(twins, key=lambda each: free[each] == rows)
            same = free.pop(stored) == rows and not _details(night, stored)
            planned.append(PlannedNight(night, "same" if same else "changed", stored))
        return planned

    @property
    def to_store(self) -> list[PlannedNight]:
        return [night for night in self.nights if night.verdict != "same"]

    @property
    def undecided(self) -> list[Person]:
        return [person for person in self.people if person.player is None]

    @property
    def warnings(self) -> list[str]:
        played = self.season.nights.exclude(tournament=None).select_related("tournament")
        here = {
            outcomes.of_tournament(night.tournament).began.date(): night.tournament.name
            for night in played
            if night.tournament
        }
        found, by_buy_in = Warnings(), formula.uses(self.season.scoring.formula, "buy_in")
        for planned in self.to_store:
            night = planned.sheet
            name = night.name or night.date or _("The night")
            if night.date in here and not planned.stored:
                said = _(
                    "{night} is on the day of {other}, which is in the season. Both will count."
                )
                found.add(said, night=name, other=here[night.date])
            if night.entries and night.entries < planned.entries:
                said = _(
                    "{night} has {given} entries, but its results show {count}, which is used."
                )
                found.add(said, night=name, given=night.entries, count=planned.entries)
            if by_buy_in and not (night.buy_in_minor or planned.has_points or planned.stored):
                said = _("The formula uses the buy-in, but {night} has none, so it counts as free.")
                found.once(said, night=name)
            people = (self._by_row[result.person.row] for result in night.results)
            # Two spellings may have been matched to one player.
            listed = Counter(p.player if p.player and p.player.pk else p for p in people)
            for who in (who for who, count in listed.items() if count > 1):
                said = _("{night} lists {name} more than once. The best finish counts.")
                found.add(
                    said, night=name, name=who.line.name if isinstance(who, Person) else who.name
                )
        return self.sheet.warnings + found.as_list()

    def carry_out(self) -> dict[str, Any]:
        for person in self.undecided[:1]:
            said = _("Row {row}: several players in the directory are called {name}. Choose one.")
            raise Refused(said.format(row=person.line.row, name=person.line.name))
        verdicts = Counter(night.verdict for night in self.nights)
        batch = Import(season=self.season)
        if verdicts["new"]:
            batch.save()
        newcomers = [p.player for p in self.people if p.player and not p.player.pk]
        for player in newcomers:
            player.created_at = batch.created_at
        directory.add_all(newcomers)
        for planned in self.nights:
            night = planned.stored or Night(season=self.season, source=batch)
            night.sheet_digest = _digest(planned.sheet)
            if planned.verdict == "same":
                night.save(update_fields=["sheet_digest"])
                continue
            # If the league's currency has changed, a buy-in of 20 must stay 20.
            buy_in = money.major(night.buy_in_minor, night.currency)
            night.currency = self.season.league.currency
            night.buy_in_minor = round(buy_in * money.minor_per_major(night.currency))
            for name, value in _details(planned.sheet, night).items():
                setattr(night, name, value)
            night.save()
            night.results.all().delete()
            ImportedResult.objects.bulk_create(
                ImportedResult(night=night, **dict(zip(_STORED, row, strict=True)))
                for row in self._rows_of(planned.sheet)
            )
        return {
            "id": batch.pk,
            "nights_added": verdicts["new"],
            "nights_replaced": verdicts["changed"],
            "nights_skipped": verdicts["same"],
            "players_added": len(newcomers),
        }


def _digest(night: SheetNight) -> str:
    """The same wherever in the sheet its rows are, and in whatever order."""
    results = sorted(
        repr((r.person.name, r.person.email, r.person.member_number))
        + repr((r.place, r.points, r.knockouts, r.won_minor))
        for r in night.results
    )
    whole = (night.name, night.date, night.entries, night.buy_in_minor, results)
    return hashlib.sha256(repr(whole).encode()).hexdigest()


def _is_same(night: SheetNight, stored: Night, same_results: bool) -> bool:
    """A night is known by its date and name, or by its results if it was renamed or has neither."""
    named, both_dated = night.name and stored.name, night.date and stored.date
    same_name = night.name.casefold() == stored.name.casefold()
    if both_dated:
        return night.date == stored.date and (same_name or same_results or not named)
    # Two or three players can well finish in the same order twice.
    return bool(named and same_name) or (same_results and (not named or len(night.results) > 5))


def _details(night: SheetNight, stored: Night) -> dict[str, Any]:
    """What the sheet says of a night, and differs. A name or date that is stored is kept."""
    facts = {"entries": night.entries, "buy_in_minor": night.buy_in_minor}
    labels = {"name": night.name, "date": night.date}
    return {k: new for k, new in facts.items() if new and new != getattr(stored, k)} | {
        k: new for k, new in labels.items() if new and not getattr(stored, k)
    }
