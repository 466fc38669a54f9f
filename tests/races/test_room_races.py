"""Two events reach for one table, and two of the floor for one move."""

import pytest
from django.db import IntegrityError, transaction

from tables.models import Table
from tests.support.racing import controlled, giving, posting
from tests.tournaments.seating.helpers import BALLROOM, floor, held, plan


def refusals(answers, *games):
    assert {answer.status_code for answer in answers} <= {200, 409}
    for game in games:
        game.api.check(game.slug)
    return [answer.json()["detail"] for answer in answers if answer.status_code == 409]


@controlled
def test_draws_and_an_edit_at_once_give_each_event_tables_of_its_own(api, night, race):
    ballroom = plan(api)
    games = [night(players, draw=False, floor_plan_id=ballroom) for players in (5, 2, 2)]
    edit = posting(api, f"/floor-plans/{ballroom}", {"tables": BALLROOM[::-1]})
    assert refusals(race(edit, *[giving(game, "draw") for game in games]), *games) == []
    assert len(held(api, ballroom)) == 4
    with pytest.raises(IntegrityError), transaction.atomic():
        Table.objects.update(holds=Table.objects.first().holds)


@controlled
def test_one_table_is_opened_by_one_event(api, night, race):
    ballroom = plan(api)
    games = [night(floor_plan_id=ballroom) for _event in range(3)]
    openings = [giving(game, "tables/open", table=101) for game in games]
    answers = race(*openings, before='UPDATE "?tables_table')  # each first makes a closed one
    assert refusals(answers, *games) == ["Table 101 is in use by Friday."] * 2


@controlled
def test_one_of_two_claims_wins_and_the_other_hears_whose(night, race):
    game = night(8, seats_per_table=4)
    game.bust(*game.at(1)[:2])
    move = {"proposal_id": game.proposal["id"]}
    answers = race(*[giving(floor(game, name), "seating/claim", **move) for name in ("Ana", "Ben")])
    assert refusals(answers, game) == [f"{game.proposal['claimed_by']} has taken that move."]
