"""Importing nights into leagues and seasons: a plan that can be shown, and then carried out."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property
from itertools import chain
from typing import Any, Literal
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.callers import Caller
from common import money
from engine.translation import all_of
from engine.translation import gettext as _
from leagues import changes, outcomes, rankings
from leagues.bodies import SeasonChange
from leagues.models import Import, ImportedResult, League, Season
from leagues.models import Night as StoredNight
from leagues.rules.scoring import Scoring, weak_spots
from players import directory, matching
from players.files.names import RosterLine
from players.matching import Person
from spreadsheets.rows import Warnings
from tdt.contents import ZERO
from tdt.nights import Night
from tournaments.rules.terms import Terms

Verdict = Literal["new", "changed", "same", "repeat", "unfinished", "unreadable"]
USUAL_FORMULA = Scoring().formula


@dataclass(frozen=True)
class PlannedNight:
    night: Night
    verdict: Verdict
    date: date | None
    stored: StoredNight | None = None

    @property
    def league_and_season(self) -> tuple[str, str]:
        year = str(self.date.year) if self.date else ""
        return self.night.league or _("Imported nights"), self.night.season or year

    @property
    def label(self) -> str:
        return self.night.file or self.night.name


@dataclass
class PlannedSeason:
    season: Season  # it and its league are unsaved if they are new
    takes_a_formula: bool  # it is new, or its earlier files had none
    nights: list[PlannedNight] = field(default_factory=list)

    def own_formula(self, night: Night) -> str:
        """The formula that fixes this night's points, if it is not scored by the season's."""
        ours = self.season.scoring.formula
        is_same = "".join(night.formula.lower().split()) == "".join(ours.lower().split())
        return "" if is_same or night.formula_fault else night.formula


@dataclass
class Plan:
    """`regional` has the currency and locale of any new league, and the time zone of the dates."""

    files: Sequence[Night]
    regional: Terms
    public: bool
    chosen: Mapping[str, int]
    lock: bool = False

    @cached_property
    def nights(self) -> list[PlannedNight]:
        """Every file, in the order played. Of a night's copies, the one that ended last counts."""
        imported = StoredNight.objects.exclude(source_digest="").select_related("season__league")
        stored = {key: old for old in imported for key in (old.source_digest, old.sheet_digest)}
        planned, seen, zone = [], set[str](), ZoneInfo(self.regional.time_zone)
        for night in sorted(self.files, key=lambda night: _when(night.ends_at), reverse=True):
            digest = _digest(night)
            old = stored.get(digest) or stored.get(night.identity)
            verdict: Verdict = "new" if not old else "same" if digest in stored else "changed"
            is_outdated = (
                old and verdict == "changed" and _when(night.ends_at) < _when(old.ended_at)
            )
            if not (night.finished and night.starts_at):
                verdict = "unreadable" if night.unreadable else "unfinished"
            elif is_outdated or not seen.isdisjoint((night.identity, digest)):
                verdict = "repeat"
            else:
                seen |= {night.identity, digest}
            day = night.starts_at and night.starts_at.astimezone(zone).date()
            planned.append(PlannedNight(night, verdict, day, old))
        return sorted(planned, key=lambda planned: _when(planned.night.starts_at))

    @cached_property
    def to_store(self) -> list[PlannedNight]:
        return [night for night in self.nights if night.verdict in ("new", "changed")]

    @property
    def left_out(self) -> list[PlannedNight]:
        return [night for night in self.nights if night.verdict not in ("new", "changed", "same")]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(night.verdict for night in self.nights)

    @cached_property
    def seasons(self) -> list[PlannedSeason]:
        """Leagues and seasons are known by name. A new season takes its latest night's formula."""
        leagues = {league.name.casefold(): league for league in League.objects.order_by("-id")}
        seasons = {
            (season.league.name.casefold(), season.name.casefold()): season
            for season in Season.objects.select_related("league").order_by("-id")
        }
        for night in self.nights:
            if night.stored:  # it shows where its fellows go, even after a renaming here
                league_name, name = (name.casefold() for name in night.league_and_season)
                leagues[league_name] = night.stored.season.league
                seasons[league_name, name] = night.stored.season
        planned: dict[object, PlannedSeason] = {}
        for night in self.to_store:
            league_name, name = night.league_and_season
            regional = {"currency": self.regional.currency, "locale": self.regional.locale}
            new_league = League(name=league_name, public=self.public, **regional)
            league = leagues.setdefault(league_name.casefold(), new_league)
            new_season = Season(league=league, name=name, began=night.date, rules={})
            season = seasons.setdefault((league_name.casefold(), name.casefold()), new_season)
            season = night.stored.season if night.stored else season
            key = season.pk or (id(season),)
            takes_a_formula = not season.pk or (
                season.began and season.rules.get("formula") == USUAL_FORMULA
            )
            own = planned.setdefault(key, PlannedSeason(season, bool(takes_a_formula)))
            own.nights.append(night)
            if own.takes_a_formula and night.night.formula and not night.night.formula_fault:
                own.season.rules = own.season.rules | {"formula": night.night.formula}
        return list(planned.values())

    @cached_property
    def _people(self) -> dict[RosterLine, Person]:
        # The latest night comes first, so that a player who was renamed has their present name.
        fields = [[f.person for f in night.night.finishes] for night in reversed(self.to_store)]
        return matching.match(chain(*fields), self.chosen, self.lock, apart=fields)

    @cached_property
    def people(self) -> list[Person]:
        return list(dict.fromkeys(self._people.values()))

    @property
    def undecided(self) -> bool:
        return any(person.player is None for person in self.people)

    @cached_property
    def warnings(self) -> list[str]:
        warnings, sentences = Warnings(), list[str]()
        for planned in self.seasons:
            sentences += _about_formulas(planned)
            others = planned.season.nights.all() if planned.season.pk else ()
            days = {outcomes.day_of(other) for other in others}
            for night in planned.nights:
                for warning in night.night.warnings:
                    warnings.add("{night}: {warning}", night=night.label, warning=warning)
                if night.date in days and not night.stored:
                    message = _("{night} is on the day of a night in its season. Both will count.")
                    warnings.add(message, night=night.label)
                players = (self._people[finish.person].player for finish in night.night.finishes)
                for player, count in Counter(p for p in players if p and p.pk).items():
                    if count > 1:
                        message = _("{night} lists {name} more than once. The best finish counts.")
                        warnings.add(message, night=night.label, name=player.name)
        matching.warn_of_earlier_names(self.people, warnings)
        return sentences + warnings.as_list()

    def store(self, caller: Caller) -> dict[str, Any]:
        """It is planned afresh under the locks, so no night is added twice."""
        return changes.run_once(caller, replace(self, lock=True)._carry_out)

    def _carry_out(self) -> dict[str, Any]:
        changes.lock_every_league()
        directory.lock_names()  # two first imports have no league to wait on
        matching.check_decided(self.people)
        now = timezone.now()
        newcomers = matching.save(self._people, now)
        new_seasons = [planned.season for planned in self.seasons if not planned.season.pk]
        for season in new_seasons:
            changes.add_past_season(season)
        rankings.note_change([planned.season.pk for planned in self.seasons])
        for planned in self.seasons:
            if planned.takes_a_formula:
                changes.change_season(
                    planned.season, SeasonChange(formula=planned.season.scoring.formula)
                )
            batch = Import(season=planned.season, created_at=now)
            if any(night.stored is None for night in planned.nights):
                batch.save()
            for night in planned.nights:
                stored = night.stored or StoredNight(season=planned.season, source=batch)
                self._save(night, stored, planned.own_formula(night.night))
        return {
            "season_ids": [planned.season.pk for planned in self.seasons],
            "nights_added": self.counts["new"],
            "nights_replaced": self.counts["changed"],
            "nights_skipped": len(self.nights) - len(self.to_store),
            "players_added": len(newcomers),
        }

    def _save(self, planned: PlannedNight, stored: StoredNight, own_formula: str) -> None:
        night, currency = planned.night, stored.season.league.currency

        def minor(amount: Decimal) -> int:
            return round(amount * money.minor_per_major(currency))

        stored.name, stored.date = stored.name or night.name, stored.date or planned.date
        stored.currency, stored.buy_in_minor = currency, minor(night.buy_in)
        stored.source_digest, stored.sheet_digest = night.identity, _digest(night)
        stored.ended_at = night.ends_at
        stored.takings = {name: minor(amount) for name, amount in night.takings.items()} | {
            "rebuy_count": sum(finish.rebuys for finish in night.finishes),
            "add_on_count": sum(finish.add_ons for finish in night.finishes),
        }
        stored.save()
        stored.results.all().delete()
        rows = [
            ImportedResult(
                night=stored,
                player=self._people[finish.person].player,
                won_minor=minor(finish.won),
                paid_minor=minor(finish.paid),
                extra_hits=finish.hits - finish.knockouts,
                **finish.model_dump(
                    include={"place", "knockouts", "rebuys", "add_ons", "adjustment"}
                ),
            )
            for finish in night.finishes
        ]
        if own_formula:
            outcome, scoring = outcomes.of_imported(stored, rows), Scoring(formula=own_formula)
            for row in rows:
                result = replace(outcome.results[row.player_id], adjustment=ZERO)
                row.points = scoring.score(result, outcome, Decimal(1)).points
        ImportedResult.objects.bulk_create(rows)


def _about_formulas(planned: PlannedSeason) -> list[str]:
    """Name each formula that will not be the season's, and say what becomes of its nights."""
    by_formula = defaultdict(list)
    for night in planned.nights:
        by_formula[night.night.formula].append(night)
    sentences = []
    for text, nights in by_formula.items():
        fault = nights[0].night.formula_fault
        if fault:
            message = _(
                "{season}: the formula of {nights} cannot be translated, so the season’s is used. "
                "{fault} The formula is: {text}"
            )
        elif planned.own_formula(nights[0].night):
            fault = " ".join(weak_spots(text))
            message = _("{season}: {nights} had another formula, and keep its points. {fault}")
        elif not text:
            message = _("{season}: {nights} had no formula, so the season’s is used.")
        else:
            continue
        more = [_("{count:,} more").format(count=len(nights) - 1)] if nights[1:] else []
        named, season = all_of([nights[0].label, *more]), planned.season.title
        sentences.append(
            message.format(season=season, nights=named, fault=fault, text=text).strip()
        )
    return sentences


def _when(moment: datetime | None) -> float:
    return moment.timestamp() if moment else 0


def _digest(night: Night) -> str:
    """A hash of what was played, whatever the file is called and whatever id it has."""
    played = night.model_dump_json(include={"starts_at", "formula", "takings", "finishes"})
    return hashlib.sha256(played.encode()).hexdigest()
