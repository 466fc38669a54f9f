"""Two events reach for one table, and two of the floor for one move."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import IntegrityError, connection, transaction

from tables.models import Table
from tests.support.api import Api
from tests.tournaments.room import BALLROOM, floor, held, plan

pytestmark = pytest.mark.django_db(transaction=True)


def together(*requests):
    """Each is a night, a path and a body. Gives the refusals' sentences."""
    ready = Barrier(len(requests))

    def send(request):
        game, path, body = request
        path = path if path.startswith("/") else f"{game.path}/{path}"
        ready.wait()
        try:
            return Api(game.api.token).send("POST", path, json.dumps(body))
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        answers = list(pool.map(send, requests))
    assert {answer.status_code for answer in answers} <= {200, 409}
    for game, *_rest in requests:
        game.api.check(game.slug)
    return [answer.json()["detail"] for answer in answers if answer.status_code == 409]


def test_draws_and_an_edit_at_once_give_each_event_tables_of_its_own(api, night):
    ballroom = plan(api)
    games = [night(players, draw=False, floor_plan_id=ballroom) for players in (5, 2, 2)]
    edit = (games[0], f"/floor-plans/{ballroom}", {"tables": BALLROOM[::-1]})
    assert together(edit, *[(game, "draw", {}) for game in games]) == []
    assert len(held(api, ballroom)) == 4
    with pytest.raises(IntegrityError), transaction.atomic():
        Table.objects.update(holds=Table.objects.first().holds)


def test_one_table_is_opened_by_one_event(api, night):
    ballroom = plan(api)
    games = [night(floor_plan_id=ballroom) for _event in range(3)]
    refusals = together(*[(game, "tables/open", {"table": 101}) for game in games])
    assert refusals == ["Table 101 is in use by Friday."] * 2


def test_one_of_two_claims_wins_and_the_other_hears_whose(night):
    game = night(8, seats_per_table=4)
    game.bust(*game.at(1)[:2])
    move = {"proposal_id": game.proposal["id"]}
    refusals = together(*[(floor(game, name), "seating/claim", move) for name in ("Ana", "Ben")])
    assert refusals == [f"{game.proposal['claimed_by']} has taken that move."]
