from dataclasses import replace

import pytest

from engine.stakes import Betting
from tables.models import Hand
from tests.conftest import EIGHT_PM
from tournaments import invariants
from tournaments.rules.presets import CASINO
from tournaments.rules.terms import Terms
from tournaments.simulation import Simulation

NO_LIMIT, POT_LIMIT, FIXED_LIMIT = Betting


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bettings", "terms", "played"),
    [
        ([POT_LIMIT], {"run_it_twice": True}, {POT_LIMIT}),
        ([FIXED_LIMIT], {"redraw_at": [2]}, {FIXED_LIMIT}),
        ([NO_LIMIT, FIXED_LIMIT], {"final_table_size": 5}, {NO_LIMIT, FIXED_LIMIT}),
        ([NO_LIMIT], {"switch_games": "orbit", "limit_blinds_times": 2}, set(Betting)),
    ],
)
def test_bots_play_each_game_to_a_winner(db, bettings, terms, played):
    levels = [
        replace(level, seconds=240, betting=bettings[position % len(bettings)])
        for position, level in enumerate(CASINO)
    ]
    simulation = Simulation(seed=3, start=EIGHT_PM)
    slug = simulation.begin(Terms(name="Bots", dealt=True, seats_per_table=4, **terms), levels, 10)
    for tournament in simulation.play(slug):
        assert invariants.differences(tournament) == []
    assert tournament.entries.still_in().get().occupant.chips == 200_000
    assert {hand.setup["stakes"]["betting"] for hand in Hand.objects.all()} == played
    assert tournament.events.filter(kind="final_table_drawn").count() == 1
