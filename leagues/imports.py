"""Importing past results: a plan that can be shown, and then carried out."""

import datetime
import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass, replace
from decimal import Decimal
from typing import Any, Literal

from django.utils.functional import cached_property
from pydantic import BaseModel, Field

from accounts.callers import Caller
from common import money
from common.field_types import Name
from engine.translation import gettext as _
from leagues import changes, outcomes
from leagues.bodies import Day
from leagues.files.cells import DateOrder, Figures
from leagues.files.nights import SpreadsheetNight
from leagues.files.results import read_results
from leagues.models import Import, ImportedResult, Night, Season
from leagues.rules import formula
from players import matching
from players.files.names import RosterLine
from players.matching import Person
from spreadsheets.grid import Grid
from spreadsheets.rows import Warnings
from tournaments.models import Player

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


@dataclass(frozen=True, slots=True)
class PlannedNight:
    """A night read from the spreadsheet, and what importing it would do."""

    from_spreadsheet: SpreadsheetNight
    verdict: Literal["new", "same", "changed"]
    stored: Night | None = None  # the same night from an earlier import, unless it is new

    @property
    def is_redated(self) -> bool:
        days = (self.from_spreadsheet.date, self.stored and _last_date(self.stored))
        return self.verdict == "changed" and all(days) and days[0] != days[1]

    @property
    def is_as_before(self) -> bool:
        return bool(self.stored and _is_as_before(self.from_spreadsheet, self.stored))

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
    from_spreadsheet: list[SpreadsheetNight]
    chosen: Mapping[str, int]  # the director's choice of player, by each person's key
    lock: bool = False

    @cached_property
    def _people(self) -> dict[RosterLine, Person]:
        lines = {result.person for night in self.from_spreadsheet for result in night.results}
        people = matching.match(sorted(lines, key=astuple), self.chosen, self.lock)
        self._reuse_earlier_matches(people)
        return people

    def _reuse_earlier_matches(self, people: dict[RosterLine, Person]) -> None:
        """Match a name that is not known to whoever has its result on a night that is unchanged.

        That repeats an earlier choice without asking again.
        """
        unchanged = {night.sheet_digest: rows for night, rows in self._stored_nights.items()}
        taken = {person.player.pk for person in people.values() if person.player}
        for night in self.from_spreadsheet:
            holders = defaultdict(set)
            for player_id, place, points, *_rest in unchanged.get(_digest(night), ()):
                if player_id:
                    holders[place, points].add(player_id)
            for result in night.results:
                person, ids = people[result.person], holders[result.place, result.points] - taken
                if len(ids) == 1 and person.verdict != "known" and not person.is_chosen:
                    person.take_to_be(Player.objects.get(pk=ids.pop()))

    @cached_property
    def people(self) -> list[Person]:
        """The people in nights that are new or changed, in the order of their rows."""
        lines = {
            result.person
            for night in self.nights
            if not night.is_as_before
            for result in night.from_spreadsheet.results
        }
        return list(dict.fromkeys(person for line, person in self._people.items() if line in lines))

    @cached_property
    def _stored_nights(self) -> dict[Night, Counter[ResultRow]]:
        """The season's nights from spreadsheets, each with the results that it has now."""
        nights = self.season.nights.exclude(source=None).filter(source_digest="").order_by("id")
        rows: dict[int, Counter[ResultRow]] = defaultdict(Counter)
        for row in ImportedResult.objects.filter(night__in=nights).values_list(
            "night", *_RESULT_FIELDS
        ):
            rows[row[0]][row[1:]] += 1
        return {night: rows[night.pk] for night in nights}

    def _rows_of(self, night: SpreadsheetNight, stored: Night | None = None) -> list[ResultRow]:
        """On a stored night, a name still means whoever had it then."""
        played = {row[0] for row in self._stored_nights[stored]} if stored else set()
        rows = []
        for result in night.results:
            person = self._people[result.person]
            player_id = person.player.pk if person.player else None
            if person.formerly and not person.is_chosen and player_id not in played:
                player_id = person.formerly.pk if person.formerly.pk in played else player_id
            rows.append(
                (player_id, result.place, result.points, result.knockouts, result.won_minor)
            )
        return rows

    @cached_property
    def nights(self) -> list[PlannedNight]:
        """Each stored night goes to the night in the spreadsheet that it is most surely."""
        nights, unmatched = self.from_spreadsheet, dict(self._stored_nights)
        rows, digests = [Counter(self._rows_of(n)) for n in nights], list(map(_digest, nights))
        found: dict[int, Night] = {}

        def pair_off(is_same: Callable[[int, Night], object]) -> None:
            for n in (n for n in range(len(nights)) if n not in found):
                if same := [old for old in unmatched if is_same(n, old)]:
                    found[n] = max(same, key=lambda old: (unmatched[old] & rows[n]).total())
                    del unmatched[found[n]]

        def is_redated(n: int, old: Night) -> bool:
            night, kept = nights[n], [stored.date for stored in found.values() if stored.date]
            if not (night.date and old.date and _may_be_redated(night, old.date, kept)):
                return False
            is_alike = len(night.results) == unmatched[old].total() and unmatched[old] & rows[n]
            return unmatched[old] == rows[n] or bool(is_alike and _is_as_before(night, old))

        pair_off(lambda n, old: old.sheet_digest == digests[n])
        pair_off(lambda n, old: unmatched[old] == rows[n] and _is_same_night(nights[n], old, True))
        pair_off(is_redated)
        pair_off(lambda n, old: _is_same_night(nights[n], old, False))
        return [self._planned(night, found.get(n)) for n, night in enumerate(nights)]

    def _planned(self, night: SpreadsheetNight, stored: Night | None) -> PlannedNight:
        if stored is None:
            return PlannedNight(night, "new")
        # If the spreadsheet has not changed, any difference is a correction made here.
        is_same = stored.sheet_digest == _digest(night) or (
            self._stored_nights[stored] == Counter(self._rows_of(night, stored))
            and not _changed_details(night, stored)
            and night.date in (None, _last_date(stored))
        )
        return PlannedNight(night, "same" if is_same else "changed", stored)

    @property
    def to_store(self) -> list[PlannedNight]:
        return [night for night in self.nights if night.verdict != "same"]

    @property
    def undecided(self) -> list[Person]:
        return [person for person in self.people if person.player is None]

    def warn(self, warnings: Warnings) -> None:
        matching.warn_of_earlier_names(self.people, warnings)
        others = self.season.nights.exclude(pk__in=[night.pk for night in self._stored_nights])
        names_by_day = {
            outcomes.day_of(night): night.tournament.name if night.tournament else night.name
            for night in others.select_related("tournament")
        }
        uses_buy_in = "buy_in" in formula.inputs_used(self.season.scoring.formula)
        absent = self._stored_nights.keys() - {planned.stored for planned in self.nights}
        for planned in self.to_store:
            night = planned.from_spreadsheet
            name = night.name or night.date or _("The night")
            if planned.is_redated and planned.stored:
                message = _("{night} is taken to be the night of {day}, with its date corrected.")
                warnings.add(message, night=name, day=planned.stored.date)
            if night.date and night.date in names_by_day and not planned.stored:
                message = _(
                    "{night} is on the day of {other}, which is in the season. Both will count."
                )
                warnings.add(message, night=name, other=names_by_day[night.date])
            rows = Counter(() if planned.stored else self._rows_of(night))
            for old in absent if rows else ():
                if old.date and 2 * (self._stored_nights[old] & rows).total() > rows.total():
                    message = _(
                        "{night} has much the same results as the night of {day}. Both will "
                        "count, so if they are one night, delete the old one."
                    )
                    warnings.add(message, night=name, day=old.date)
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
            people = (self._people[result.person] for result in night.results)
            # Two spellings may have been matched to one player.
            listed = Counter(
                person.player if person.player and person.player.pk else person for person in people
            )
            for who in (who for who, count in listed.items() if count > 1):
                message = _("{night} lists {name} more than once. The best finish counts.")
                warnings.add(
                    message, night=name, name=who.line.name if isinstance(who, Person) else who.name
                )

    def carry_out(self) -> dict[str, Any]:
        matching.check_decided(self.people)
        verdicts = Counter(night.verdict for night in self.nights)
        batch = Import(season=self.season)
        if verdicts["new"]:
            batch.save()
        newcomers = matching.save({person.line: person for person in self.people}, batch.created_at)
        for planned in self.nights:
            night = planned.stored or Night(season=self.season, source=batch)
            keeps_results = planned.verdict == "same" or planned.is_as_before
            night.sheet_digest = _digest(planned.from_spreadsheet)
            night.date = planned.from_spreadsheet.date if planned.is_redated else night.date
            night.sheet_date = planned.from_spreadsheet.date
            if keeps_results:
                night.save(update_fields=["sheet_digest", "sheet_date", "date"])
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
                for row in self._rows_of(planned.from_spreadsheet, planned.stored)
            )
        return {
            "id": batch.pk,
            "nights_added": verdicts["new"],
            "nights_replaced": verdicts["changed"],
            "nights_skipped": verdicts["same"],
            "players_added": len(newcomers),
        }


def read(season: Season, grid: Grid, options: Options) -> list[SpreadsheetNight]:
    league = season.league
    nights = read_results(grid, league.currency, league.locale, options.figures, options.dates)
    if len(nights) == 1:
        only = nights[0]
        only.name, only.date = only.name or options.name, only.date or options.date
    return nights


def store(
    caller: Caller, season: Season, nights: list[SpreadsheetNight], chosen: Mapping[str, int]
) -> dict[str, Any]:
    """Carry out an import. It is planned afresh under the lock, so no night is added twice."""
    return changes.run_once(
        caller, lambda: Plan(changes.lock_season(season), nights, chosen, lock=True).carry_out()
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
        return night.date in (stored.date, stored.sheet_date) and (
            same_name or same_results or not named
        )
    # Equal results prove little in a tiny field, which can well finish in the same order twice.
    return bool(named and same_name) or (same_results and (not named or len(night.results) > 5))


def _last_date(stored: Night) -> datetime.date | None:
    return stored.sheet_date or stored.date


def _is_as_before(night: SpreadsheetNight, stored: Night) -> bool:
    """Whether the spreadsheet has the night as it did last time, but perhaps for its date."""
    return stored.sheet_digest in (_digest(night), _digest(replace(night, date=_last_date(stored))))


def _may_be_redated(night: SpreadsheetNight, old: datetime.date, kept: list[datetime.date]) -> bool:
    """Whether equal results make this the night of `old`. `kept` are the sheet's known nights.

    A tiny field can well finish in the same order twice, so there it takes a sheet that is known,
    and that has not just dropped its oldest night and gained a new one.
    """
    has_rolled_on = kept and night.date and old < min(kept) and max(kept) < night.date
    return len(night.results) > 5 or bool(kept and not has_rolled_on)


def _changed_details(night: SpreadsheetNight, stored: Night) -> dict[str, Any]:
    """Return the fields of `stored` that the spreadsheet changes. A stored name or date is kept."""
    figures = {"entries": night.entries, "buy_in_minor": night.buy_in_minor}
    labels = {"name": night.name, "date": night.date}
    changed = {
        field: new for field, new in figures.items() if new and new != getattr(stored, field)
    }
    missing = {field: new for field, new in labels.items() if new and not getattr(stored, field)}
    return changed | missing
