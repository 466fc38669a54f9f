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
from leagues.files.reader import Figures, SpreadsheetNight
from leagues.files.results import Spreadsheet, read_results
from leagues.matching import Person
from leagues.models import Import, ImportedResult, Night, Season
from leagues.rules import formula
from players import directory
from spreadsheets.rows import Warnings

# One result, as the values of _RESULT_FIELDS.
ResultRow = tuple[int | None, int | None, Decimal | None, Decimal, int]
_RESULT_FIELDS = ("player_id", "place", "points", "knockouts", "won_minor")


class Options(BaseModel):
    figures: Figures = Field(
        default="", description="Whether the numbers are places or points, if the file does not say"
    )
    dates: DateOrder = ""
    name: Name = Field(
        default="", description="The night's name, if the file has one unnamed night"
    )
    date: Day | None = Field(
        default=None, description="The night's date, if the file has one undated night"
    )
    match: list[Annotated[str, Field(pattern=r"^[0-9a-f]{12}:[0-9]{1,18}$")]] = Field(
        default=[], description="A person's key, a colon, and a player's id or 0 for a new player"
    )

    @property
    def chosen(self) -> dict[str, int]:
        return {key: int(pk) for key, pk in (pair.split(":") for pair in self.match)}


@dataclass(frozen=True, slots=True)
class PlannedNight:
    """A night read from the spreadsheet, and what importing it would do."""

    from_spreadsheet: SpreadsheetNight
    verdict: Literal["new", "same", "changed"]
    stored: Night | None = None  # the same night from an earlier import, unless it is new

    @property
    def entries(self) -> int:
        fewest = outcomes.fewest_entries([result.place for result in self.from_spreadsheet.results])
        return max(self.from_spreadsheet.entries or 0, fewest)

    @property
    def has_points(self) -> bool:
        return any(result.points is not None for result in self.from_spreadsheet.results)

    @property
    def winner(self) -> str:
        best = min(
            self.from_spreadsheet.results,
            key=lambda result: (not result.place, result.place, -(result.points or 0)),
        )
        return best.person.name


@dataclass
class Plan:
    """What importing a spreadsheet into a season would do. Only `carry_out` writes."""

    season: Season
    spreadsheet: Spreadsheet
    chosen: Mapping[str, int]  # the director's choice of player, by each person's key

    @cached_property
    def _people_by_row(self) -> dict[int, Person]:
        results = (result for night in self.spreadsheet.nights for result in night.results)
        lines = {result.person.row: result.person for result in results}
        people = matching.match((lines[row] for row in sorted(lines)), self.chosen)
        self._reuse_earlier_matches(people)
        return people

    def _reuse_earlier_matches(self, people: dict[int, Person]) -> None:
        """Match a doubtful name to the candidate who already has that result on that night.

        This repeats the director's choice from an earlier import without asking again.
        """
        stored_results = {
            (night.date or night.name.casefold(), *row[:3])
            for night, rows in self._stored_nights.items()
            for row in rows
        }
        taken = {person.player for person in people.values() if person.verdict == "known"}
        for night in self.spreadsheet.nights:
            for result in night.results:
                person = people[result.person.row]
                if person.verdict == "known" or person.key in self.chosen:
                    continue
                for player in set(person.maybe) - taken:
                    label = night.date or night.name.casefold()
                    if label and (label, player.pk, result.place, result.points) in stored_results:
                        person.player = player

    @cached_property
    def people(self) -> list[Person]:
        """The people in nights that are new or changed. Those with a choice to make come first."""
        rows = {
            result.person.row
            for night in self.nights
            if not (night.stored and night.stored.sheet_digest == _digest(night.from_spreadsheet))
            for result in night.from_spreadsheet.results
        }
        everyone = dict.fromkeys(
            person for row, person in self._people_by_row.items() if row in rows
        )
        return sorted(everyone, key=lambda person: (not person.maybe, person.line.row))

    @cached_property
    def _stored_nights(self) -> dict[Night, Counter[ResultRow]]:
        """The season's imported nights, each with the results that it has now."""
        nights = self.season.nights.exclude(source=None).order_by("id")
        rows: dict[int, Counter[ResultRow]] = defaultdict(Counter)
        for row in ImportedResult.objects.filter(night__in=nights).values_list(
            "night", *_RESULT_FIELDS
        ):
            rows[row[0]][row[1:]] += 1
        return {night: rows[night.pk] for night in nights}

    def _rows_of(self, night: SpreadsheetNight) -> list[ResultRow]:
        players = (self._people_by_row[result.person.row].player for result in night.results)
        ids = (player.pk if player else None for player in players)
        return [
            (player_id, result.place, result.points, result.knockouts, result.won_minor)
            for player_id, result in zip(ids, night.results, strict=True)
        ]

    @cached_property
    def nights(self) -> list[PlannedNight]:
        unmatched, planned = dict(self._stored_nights), []
        for night in self.spreadsheet.nights:
            digest = _digest(night)
            if unchanged := next((old for old in unmatched if old.sheet_digest == digest), None):
                # The spreadsheet has not changed, so any difference is a correction made here.
                del unmatched[unchanged]
                planned.append(PlannedNight(night, "same", unchanged))
                continue
            rows = Counter(self._rows_of(night))
            matches = [
                old for old in unmatched if _is_same_night(night, old, unmatched[old] == rows)
            ]
            if not matches:
                planned.append(PlannedNight(night, "new"))
                continue
            stored = max(matches, key=lambda old: unmatched[old] == rows)
            same = unmatched.pop(stored) == rows and not _changed_details(night, stored)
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
        with_tournaments = self.season.nights.exclude(tournament=None).select_related("tournament")
        names_by_day = {
            outcomes.of_tournament(night.tournament).began.date(): night.tournament.name
            for night in with_tournaments
            if night.tournament
        }
        warnings, uses_buy_in = Warnings(), formula.uses(self.season.scoring.formula, "buy_in")
        for planned in self.to_store:
            night = planned.from_spreadsheet
            name = night.name or night.date or _("The night")
            if night.date in names_by_day and not planned.stored:
                message = _(
                    "{night} is on the day of {other}, which is in the season. Both will count."
                )
                warnings.add(message, night=name, other=names_by_day[night.date])
            if night.entries and night.entries < planned.entries:
                message = _(
                    "{night} has {given} entries, but its results show {count}, which is used."
                )
                warnings.add(message, night=name, given=night.entries, count=planned.entries)
            if uses_buy_in and not (night.buy_in_minor or planned.has_points or planned.stored):
                message = _(
                    "The formula uses the buy-in, but {night} has none, so it counts as free."
                )
                warnings.once(message, night=name)
            people = (self._people_by_row[result.person.row] for result in night.results)
            # Two spellings may have been matched to one player.
            listed = Counter(
                person.player if person.player and person.player.pk else person for person in people
            )
            for who in (who for who, count in listed.items() if count > 1):
                message = _("{night} lists {name} more than once. The best finish counts.")
                warnings.add(
                    message, night=name, name=who.line.name if isinstance(who, Person) else who.name
                )
        return self.spreadsheet.warnings + warnings.as_list()

    def carry_out(self) -> dict[str, Any]:
        if self.undecided:
            person = self.undecided[0]
            message = _(
                "Row {row}: several players in the directory are called {name}. Choose one."
            )
            raise Refused(message.format(row=person.line.row, name=person.line.name))
        verdicts = Counter(night.verdict for night in self.nights)
        batch = Import(season=self.season)
        if verdicts["new"]:
            batch.save()
        newcomers = [
            person.player for person in self.people if person.player and not person.player.pk
        ]
        for player in newcomers:
            player.created_at = batch.created_at
        directory.add_all(newcomers)
        for planned in self.nights:
            night = planned.stored or Night(season=self.season, source=batch)
            night.sheet_digest = _digest(planned.from_spreadsheet)
            if planned.verdict == "same":
                night.save(update_fields=["sheet_digest"])
                continue
            # If the league's currency has changed, a buy-in of 20 must stay 20.
            buy_in = money.major(night.buy_in_minor, night.currency)
            night.currency = self.season.league.currency
            night.buy_in_minor = round(buy_in * money.minor_per_major(night.currency))
            for name, value in _changed_details(planned.from_spreadsheet, night).items():
                setattr(night, name, value)
            night.save()
            night.results.all().delete()
            ImportedResult.objects.bulk_create(
                ImportedResult(night=night, **dict(zip(_RESULT_FIELDS, row, strict=True)))
                for row in self._rows_of(planned.from_spreadsheet)
            )
        return {
            "id": batch.pk,
            "nights_added": verdicts["new"],
            "nights_replaced": verdicts["changed"],
            "nights_skipped": verdicts["same"],
            "players_added": len(newcomers),
        }


def read(season: Season, data: bytes, options: Options) -> Spreadsheet:
    league = season.league
    spreadsheet = read_results(data, league.currency, league.locale, options.figures, options.dates)
    if len(spreadsheet.nights) == 1:
        only = spreadsheet.nights[0]
        only.name, only.date = only.name or options.name, only.date or options.date
    return spreadsheet


def store(
    caller: Caller, season: Season, spreadsheet: Spreadsheet, options: Options
) -> dict[str, Any]:
    """Carry out an import. It is planned afresh under the lock, so no night is added twice."""
    return changes.run_once(
        caller, lambda: Plan(changes.lock_season(season), spreadsheet, options.chosen).carry_out()
    )


def _digest(night: SpreadsheetNight) -> str:
    """Hash a night so that moving or reordering its rows in the spreadsheet changes nothing."""
    results = sorted(
        repr((result.person.name, result.person.email, result.person.member_number))
        + repr((result.place, result.points, result.knockouts, result.won_minor))
        for result in night.results
    )
    whole = (night.name, night.date, night.entries, night.buy_in_minor, results)
    return hashlib.sha256(repr(whole).encode()).hexdigest()


def _is_same_night(night: SpreadsheetNight, stored: Night, same_results: bool) -> bool:
    """Recognise a night by its date and name, or by its results if it is renamed or has neither."""
    named, both_dated = night.name and stored.name, night.date and stored.date
    same_name = night.name.casefold() == stored.name.casefold()
    if both_dated:
        return night.date == stored.date and (same_name or same_results or not named)
    # Equal results prove little in a tiny field, which can well finish in the same order twice.
    return bool(named and same_name) or (same_results and (not named or len(night.results) > 5))


def _changed_details(night: SpreadsheetNight, stored: Night) -> dict[str, Any]:
    """Return the fields of `stored` that the spreadsheet changes. A stored name or date is kept."""
    figures = {"entries": night.entries, "buy_in_minor": night.buy_in_minor}
    labels = {"name": night.name, "date": night.date}
    changed = {
        field: new for field, new in figures.items() if new and new != getattr(stored, field)
    }
    missing = {field: new for field, new in labels.items() if new and not getattr(stored, field)}
    return changed | missing
