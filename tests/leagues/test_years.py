"""A public page works out no finished night twice, however many there are."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from leagues import outcomes, warm_up
from leagues.rules import ranking
from tables.models import LONGEST_DELAY
from tournaments.models import Player


def queries_of(path):
    with CaptureQueriesContext(connection) as queries:
        assert Client().get(path).status_code == 200
    return len(queries)


def test_a_server_that_has_warmed_up_reads_no_more_for_three_nights_than_for_one(season, time):
    season.play("Ada Bram")
    paths = ["/leagues", f"/players/{Player.objects.get(name='Ada').pk}"]

    def after_a_restart():
        time.shift(2 * LONGEST_DELAY)  # until then, a table's delay may be holding a night back
        outcomes._worked_out.clear()
        warm_up.work_out_past_nights()
        return list(map(queries_of, paths))

    for_one = after_a_restart()
    season.play("Bram Ada")
    season.play("Ada Bram")
    assert after_a_restart() == for_one


def test_a_season_is_ranked_again_only_when_something_in_it_has_changed(season, monkeypatch):
    season.play("Ada Bram")
    assert season.points == {"Ada": 2, "Bram": 1}
    with monkeypatch.context() as unchanged:
        unchanged.delattr(ranking, "standings")
        assert season.points == {"Ada": 2, "Bram": 1}
    season.play("Bram Cleo Ada")
    assert season.points == {"Bram": 4, "Ada": 3, "Cleo": 2}
