"""The routes that store nothing. A link for one tournament or table sees what the public does."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import Field

from accounts.http import Page, Paging, actor_of
from accounts.models import STAFF, Role
from common.money import MOST_MINOR
from common.schemas import from_row
from common.transactions import reading
from common.uploads import FILE_BODY, file_in
from leagues import changes, imports
from leagues.api import schemas
from leagues.api.schemas import router
from leagues.bodies import Body, Knockouts, Place
from leagues.files import downloads
from leagues.history import Appearance, History
from leagues.permissions import Sight
from leagues.rules import formula, scoring
from leagues.season import Row, SeasonTable


class Trial(Body):
    formula: scoring.FormulaText
    entries: Place = 60
    buy_in: Annotated[scoring.Number, Field(ge=0, le=MOST_MINOR, decimal_places=4)] = Field(
        default=scoring.SAMPLE_BUY_IN, description="In major units, as a formula sees it"
    )
    knockouts: Knockouts = Decimal(0)
    places: list[Place] | None = Field(default=None, max_length=1000)


@contextmanager
def _table(request: HttpRequest, season_id: int) -> Iterator[SeasonTable]:
    sight = Sight(actor_of(request))
    with reading():
        yield SeasonTable(sight.season(season_id), sight)


@router.get("/leagues", response=Page[schemas.LeagueOut])
def list_leagues(request: HttpRequest, paging: Query[Paging]) -> Any:
    leagues = Sight(actor_of(request)).leagues().prefetch_related("seasons").order_by("id")
    return paging.page(leagues, lambda shown: list(map(schemas.league_out, shown)))


@router.get("/leagues/{slug}", response=schemas.LeagueOut)
def get_league(request: HttpRequest, slug: str) -> Any:
    return schemas.league_out(Sight(actor_of(request)).league(slug))


@router.get("/seasons/{int:season_id}", response=schemas.SeasonOut)
def get_season(request: HttpRequest, season_id: int) -> Any:
    return schemas.season_out(Sight(actor_of(request)).season(season_id))


@router.get("/seasons/{int:season_id}/standings", response=schemas.Standings)
def get_standings(request: HttpRequest, season_id: int, paging: Query[Paging]) -> Any:
    """The best first."""
    with _table(request, season_id) as table:
        page = paging.of(table.rows)
        items = [_standing(table, row) for row in page["items"]]
        return page | {"items": items, "fund_minor": table.fund_minor, "faults": table.faults}


def _standing(table: SeasonTable, row: Row) -> schemas.StandingOut:
    results = [
        from_row(
            schemas.ScoreOut,
            score.result,
            night_id=table.counted[score.night].night.pk,
            tied=score.result.sharing > 1,
            points=score.points,
            dropped=score.night in row.line.dropped,
        )
        for score in row.line.scores
    ]
    who = {"player_id": row.player.pk, "name": row.player.name}
    return from_row(schemas.StandingOut, row.line, climbed=row.climbed, results=results, **who)


@router.get("/seasons/{int:season_id}/standings.{kind}")
def download_standings(request: HttpRequest, season_id: int, kind: downloads.Kind) -> HttpResponse:
    with _table(request, season_id) as table:
        return downloads.standings(table.season, kind)


@router.get("/seasons/{int:season_id}/nights", response=Page[schemas.NightOut])
def list_nights(request: HttpRequest, season_id: int, paging: Query[Paging]) -> Any:
    with _table(request, season_id) as table:
        nights = [
            from_row(
                schemas.NightOut,
                each,
                id=each.night.pk,
                weight=each.night.weight,
                tournament=each.tournament and each.tournament.slug,
                entries=each.outcome.entries,
                import_id=each.night.source_id,
            )
            for each in table.nights
        ]
    return paging.of(nights)


@router.get(
    "/seasons/{int:season_id}/nights/{int:night_id}/results", response=Page[schemas.ResultOut]
)
def list_results(request: HttpRequest, season_id: int, night_id: int, paging: Query[Paging]) -> Any:
    """As they were imported. A tournament's are its entries."""
    with _table(request, season_id) as table:
        rows = changes.one_of(table.season.nights.all(), night_id).results.order_by("id")
        hidden = {} if table.sight.is_staff else {"won_minor": 0}
        fields = rows.values(*schemas.ResultOut.model_fields)
        return paging.page(fields, lambda shown: [each | hidden for each in shown])


@router.get("/seasons/{int:season_id}/bonuses", response=Page[schemas.BonusOut])
def list_bonuses(request: HttpRequest, season_id: int, paging: Query[Paging]) -> Any:
    with _table(request, season_id) as table:
        return paging.of(list(map(schemas.bonus_out, table.bonuses)))


@router.get("/seasons/{int:season_id}/imports", response=Page[schemas.ImportOut])
def list_imports(request: HttpRequest, season_id: int, paging: Query[Paging]) -> Any:
    actor_of(request).require(*STAFF)
    with _table(request, season_id) as table:
        batches = table.season.imports.prefetch_related("nights").order_by("id")
        return paging.of(
            [
                from_row(schemas.ImportOut, each, night_ids=sorted(n.pk for n in each.nights.all()))
                for each in batches
            ]
        )


@router.post(
    "/seasons/{int:season_id}/imports/preview", response=schemas.PlanOut, openapi_extra=FILE_BODY
)
def preview_import(request: HttpRequest, season_id: int, options: Query[imports.Options]) -> Any:
    """What importing this file would do."""
    actor_of(request).require(Role.DIRECTOR)
    with _table(request, season_id) as table:
        sheet = imports.read(table.season, file_in(request), options)
        plan = imports.Plan(table.season, sheet, options.chosen)
        nights = [
            from_row(
                schemas.PlannedNightOut,
                each,
                name=each.sheet.name,
                date=each.sheet.date,
                results=len(each.sheet.results),
            )
            for each in plan.nights
        ]
        people = [
            schemas.PersonOut(
                key=each.key,
                verdict=each.verdict,
                row=each.line.row,
                name=each.line.name,
                player_id=each.player.pk if each.player else None,
                maybe=[from_row(schemas.Candidate, player) for player in each.maybe],
            )
            for each in plan.people
        ]
        return {"nights": nights, "people": people, "warnings": plan.warnings}


@router.post("/calc/points", response=schemas.Sample)
def try_formula(request: HttpRequest, body: Trial) -> Any:
    """What a formula gives for each place."""
    formula.read(body.formula)
    places = []
    for place in body.places or scoring.sample_places(body.entries):
        score = scoring.sample(body.formula, place, body.entries, body.buy_in, body.knockouts)
        points = None if score.fault else score.points
        places.append({"place": place, "points": points, "fault": score.fault})
    return {"places": places, "warnings": scoring.weak_spots(body.formula)}


@router.get("/players/{int:player_id}/history", response=schemas.HistoryOut)
def get_history(request: HttpRequest, player_id: int) -> Any:
    with reading():
        history = History.of(player_id, Sight(actor_of(request)))
        seasons = [
            from_row(
                schemas.CampaignOut,
                line,
                season_id=season.pk,
                league=season.league.slug,
                name=season.name,
                players=players,
            )
            for season, line, players in history.campaigns
        ]
        results = list(map(_appearance, history.appearances))
        who = {"id": player_id, "name": history.player.name}
        return from_row(schemas.HistoryOut, history, results=results, seasons=seasons, **who)


def _appearance(each: Appearance) -> schemas.AppearanceOut:
    return from_row(
        schemas.AppearanceOut,
        each,
        tournament=each.tournament and each.tournament.slug,
        entries=each.entries or None,
        place=each.result and each.result.place,
        knockouts=each.result.knockouts if each.result else 0,
        points={season.pk: cell.score.points for season, cell in each.counted},
    )
