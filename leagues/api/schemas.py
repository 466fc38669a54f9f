"""What the league routes answer with."""

import datetime
from typing import Literal

from ninja import Router
from pydantic import BaseModel, Field

from accounts.http import Page
from common.schemas import from_row
from leagues.models import Bonus, League, Night, Season
from leagues.rules.scoring import Number, Scoring, TieBreak
from leagues.season import Status

router = Router(tags=["leagues"])


class SeasonOut(Scoring):
    id: int
    league: str
    name: str
    finished: bool


class LeagueOut(BaseModel):
    slug: str
    name: str
    public: bool
    indexable: bool
    currency: str
    locale: str
    seasons: list[SeasonOut]


class NightSaved(BaseModel):
    id: int
    weight: Number
    tournament: str | None = Field(description="Its slug")


class NightOut(NightSaved):
    number: int
    status: Status
    name: str
    date: datetime.date | None
    entries: int
    import_id: int | None
    cancelled: bool


class ScoreOut(BaseModel):
    night_id: int
    place: int | None
    tied: bool
    knockouts: Number
    points: Number
    dropped: bool


class StandingOut(BaseModel):
    rank: int
    shared: bool
    tie_break: TieBreak | None = Field(description="What put them ahead of the next")
    climbed: int
    player_id: int
    name: str
    points: Number
    bonus: Number
    nights: int
    wins: int
    knockouts: Number
    results: list[ScoreOut]


class Standings(Page[StandingOut]):
    fund_minor: dict[str, int] = Field(description="By currency")
    faults: list[str] = Field(description="Where the formula had no answer")


class ResultOut(BaseModel):
    id: int
    player_id: int
    place: int | None
    points: Number | None
    knockouts: Number
    won_minor: int = Field(description="0 to a link for one tournament")


class BonusOut(BaseModel):
    id: int
    player_id: int
    points: Number
    reason: str
    created_at: datetime.datetime


class Removed(BaseModel):
    removed: bool = True


class ImportOut(BaseModel):
    id: int
    created_at: datetime.datetime
    night_ids: list[int]


class Imported(BaseModel):
    id: int | None = Field(description="Null if it added no night")
    nights_added: int
    nights_replaced: int
    nights_skipped: int
    players_added: int


class PlannedNightOut(BaseModel):
    name: str
    date: datetime.date | None
    entries: int
    results: int
    has_points: bool
    verdict: Literal["new", "same", "changed"]


class Candidate(BaseModel):
    id: int
    label: str


class PersonOut(BaseModel):
    key: str
    row: int
    name: str
    verdict: Literal["known", "new", "ambiguous"]
    player_id: int | None
    maybe: list[Candidate]


class PlanOut(BaseModel):
    nights: list[PlannedNightOut]
    people: list[PersonOut]
    warnings: list[str]


class SamplePlace(BaseModel):
    place: int
    points: Number | None
    fault: str


class Sample(BaseModel):
    places: list[SamplePlace]
    warnings: list[str]


class AppearanceOut(BaseModel):
    name: str
    date: datetime.date | None
    tournament: str | None
    entries: int | None = Field(description="Null, like the place, until it has finished")
    place: int | None
    knockouts: Number
    won_minor: int
    currency: str
    points: dict[int, Number] = Field(description="By season id")


class CampaignOut(BaseModel):
    season_id: int
    league: str
    name: str
    rank: int
    players: int
    points: Number


class HistoryOut(BaseModel):
    id: int
    name: str
    wins: int
    cashes: int
    best_place: int | None
    knockouts: Number
    won_minor: dict[str, int] = Field(description="Prizes and bounties, by currency")
    results: list[AppearanceOut]
    seasons: list[CampaignOut]


def season_out(season: Season) -> SeasonOut:
    return from_row(SeasonOut, season, league=season.league.slug, **dict(season.scoring))


def league_out(league: League) -> LeagueOut:
    return from_row(LeagueOut, league, seasons=list(map(season_out, league.seasons.all())))


def night_saved(night: Night) -> NightSaved:
    return from_row(NightSaved, night, tournament=night.tournament and night.tournament.slug)


def bonus_out(bonus: Bonus) -> BonusOut:
    return from_row(BonusOut, bonus)
