"""A table's timer and blinds are told as they are played."""

from tests.support.api import level
from tests.support.tables import Phone, seated_phones, to_act, work
from tournaments.floor.known_facts import KnownFacts
from tournaments.rules.questions import QUESTIONS
from tournaments.state.live_tables.table import read
from tournaments.state.lookups import find

MIXED = {
    "switch_games": "hands",
    "hands_per_game": 1,
    "games": ["no_limit", "fixed_limit"],
    "limit_blinds_times": 2,
    "levels": [level(200), level(400)],
}
TIMER = ("turn_began_ms", "bank_begins_ms", "deadline_ms")


def test_taking_a_seat_or_replacing_a_link_leaves_the_turn_s_time_alone(night, time):
    game = night(3, dealt=True)
    phones = seated_phones(game)
    game.do("clock/start")
    work()
    before = game.get("tables/1")
    other = next(phone for phone in phones if phone is not to_act(phones, before))
    time.shift(5)
    game.do("entries/new-link", entry_id=other.id)
    after_the_link = game.get("tables/1")
    Phone(game, game.entry(other.id)).claim()
    assert before["deadline_ms"] - before["turn_began_ms"] == 60_000
    for table in (after_the_link, game.get("tables/1")):
        assert [table[name] for name in TIMER] == [before[name] for name in TIMER]


def test_a_table_tells_the_doubled_blinds_of_its_limit_hand_and_of_the_next(scored):
    game, dealer = scored(10_000, 10_000, 10_000, **MIXED)
    assert dealer.fold_round()["big_blind"] == 200
    between = dealer.confirm()
    assert (between["big_blind"], between["stakes"]) == (400, None)
    tournament = find(game.slug)
    facts = KnownFacts(tournament, QUESTIONS["chips"], read(tournament, 1), None, None).facts
    assert (facts["betting"], facts["big_blind"]) == ("fixed_limit", 400)
    dealer.deal()
    game.do("clock/jump", position=1)
    table = dealer.state
    assert table["big_blind"] == table["hand"]["big_blind"] == 400
    assert (table["stakes"]["betting"], table["stakes"]["small_blind"]) == ("fixed_limit", 200)


def test_the_state_the_log_and_the_printed_structure_tell_both_blinds(night, director):
    game = night(3, **MIXED)
    assert game.do("clock/start")["rotation"] == [
        {"betting": "no_limit", "blinds_times": 1},
        {"betting": "fixed_limit", "blinds_times": 2},
    ]
    assert game.logged("level_started")[0]["description"] == (
        "Level 1 started: 100 / 200. Fixed-limit blinds are 200 / 400."
    )
    assert "Fixed-limit 400&nbsp;/&nbsp;800" in director.get(f"/t/{game.slug}/blinds").text
