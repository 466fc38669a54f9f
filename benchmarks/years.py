"""Years of history in seconds, for benchmarks that only need its bulk. Its players are made up.

A few nights are played through the API, and the database copies them into the past.
"""

from datetime import timedelta
from random import Random
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import F, Max, Model
from django.test import Client
from django.utils import timezone

from backups import derived
from benchmarks.members import made_up
from leagues.models import League, Night, Season
from tournaments.models import Player, ResultSheet, Tournament
from tournaments.rules.presets import DEFAULT_LEVELS
from tournaments.rules.terms import Terms
from tournaments.simulation import Simulation

PLAYED, FIELD, MEMBERS = 5, 40, 60
NIGHTS_A_SEASON, LEAGUES = 50, 6
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat")
BOTS = 30


def make(token: str, nights: int) -> None:
    """Six leagues, each with a night a week, and a dealt tournament that has finished."""
    client = Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})

    def post(path: str, body: Any = None) -> Any:
        response = client.post(f"/api/v1{path}", body or {}, "application/json")
        assert response.status_code < 300, response.content
        return response.json()

    rng, members = Random(0), [name for name, _number in made_up(MEMBERS)]
    for _night in range(PLAYED):
        terms = {"name": "League night", "buy_in_minor": 2000, "public": True}
        path = f"/tournaments/{post('/tournaments', terms)['slug']}"
        post(f"{path}/entries/import", "\n".join(["Name", *rng.sample(members, FIELD)]))
        entries = client.get(f"/api/v1{path}/entries?limit=1000").json()["items"]
        post(f"{path}/registration/close")
        winner, *rest = rng.sample([entry["id"] for entry in entries], len(entries))
        for start in range(0, len(rest), 10):
            post(
                f"{path}/busts", {"entry_ids": rest[start : start + 10], "eliminated_by": [winner]}
            )
    _copy_everything(nights // PLAYED - 1)
    for day in WEEKDAYS:
        post("/leagues", {"name": f"{day.title()} league", "public": True, "season": {"best": 30}})
    _spread_over_the_years()
    ResultSheet.objects.all().delete()  # they have the dates of the originals
    derived.fill_in()
    for day in WEEKDAYS:
        template = post("/tournaments", {"name": f"{day.title()} night", "public": True})["slug"]
        post("/series", {"template": template, "weekdays": [day]})
    simulation = Simulation(1, timezone.now() - timedelta(days=2))
    slug = simulation.begin(Terms(name="Dealt", dealt=True, public=True), DEFAULT_LEVELS, BOTS)
    for _turn in simulation.play(slug):
        pass
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")


@transaction.atomic
def _copy_everything(times: int) -> None:
    """Copy every tournament's rows. Ids inside JSON are not updated: no public page uses them."""
    models = [m for app in ("tournaments", "tables") for m in apps.get_app_config(app).get_models()]
    last: dict[type[Model], int] = {
        model: top
        for model in models
        if model is not Player and (top := model._default_manager.aggregate(n=Max("pk"))["n"])
    }
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in last:
            values = {}
            for field in model._meta.concrete_fields:
                column: str = quote(field.column)  # type: ignore[arg-type]
                if step := last.get(model if field.primary_key else field.related_model):  # type: ignore[arg-type]
                    values[column] = f"{column} + copy_number * {step}"
                elif field.unique or field.name == "secret":
                    values[column] = f"{column} || '-copy-' || copy_number"
                else:
                    values[column] = column
            table = quote(model._meta.db_table)
            cursor.execute(
                f"WITH RECURSIVE copies(copy_number) AS "
                "(SELECT 1 UNION ALL SELECT copy_number + 1 FROM copies "
                f"WHERE copy_number < {times}) "
                f"INSERT INTO {table} ({', '.join(values)}) "
                f"SELECT {', '.join(values.values())} FROM {table}, copies"
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), list(last)):
            cursor.execute(statement)


@transaction.atomic
def _spread_over_the_years() -> None:
    ids = list(Tournament.objects.order_by("id").values_list("pk", flat=True))
    for position, pk in enumerate(ids):
        ago = timedelta(days=(len(ids) - position) * 7 / LEAGUES)
        then = F("finished_at") - ago
        Tournament.objects.filter(pk=pk).update(starts_at=then, created_at=then, finished_at=then)
    for number, league in enumerate(League.objects.order_by("id")):
        league_ids, season = ids[number::LEAGUES], league.seasons.get()
        for start in range(0, len(league_ids), NIGHTS_A_SEASON):
            if start:
                name = f"Season {start // NIGHTS_A_SEASON + 1}"
                season = Season.objects.create(league=league, name=name, rules=season.rules)
            season_ids = league_ids[start : start + NIGHTS_A_SEASON]
            Night.objects.bulk_create(Night(season=season, tournament_id=pk) for pk in season_ids)
