import pytest

from engine.cards import parse
from tests.support.api import level, pause
from tests.support.tables import Dealer, stacks
from tests.tournaments.floor.helpers import floor_of
from tournaments.rules.chip_race import Race

LEVELS = [level(50), pause(colour_up=[25]), level(200)]
RACE = {"table": 1, "chip": 25, "to_chip": 100}


@pytest.mark.parametrize(
    ("odd", "round_up", "chips"), [(9, False, 2), (10, False, 3), (9, True, 3)]
)
def test_half_a_chip_or_more_goes_up(odd, round_up, chips):  # a custom, not a TDA rule
    assert Race(25, 100, {1: 3, 2: 3, 3: 3, 4: odd - 9}, round_up).chips_to_award == chips


def test_the_highest_single_cards_win_one_each_and_suits_break_ties():
    dealt = {1: parse("AsAh2c"), 2: parse("KdQs"), 3: parse("Kh"), 4: parse("KcQhQd")}
    assert Race(25, 100, {1: 3, 2: 2, 3: 1, 4: 3}).winners(dealt) == [1, 3]


@pytest.fixture
def at_the_break(running):
    game = running(4, seats_per_table=4, levels=LEVELS)
    game.do("clock/jump", position=1)
    return game


def test_the_difference_goes_in_the_chip_ledger(at_the_break):
    game = at_the_break
    raced = Dealer(game).night.do(
        "chips/race", **RACE, odd={1: 3, 2: 3, 3: 3, 4: 1}, winners=[4, 1, 2]
    )
    assert (raced["difference"], raced["chips_in_play"]) == (50, 40_050)
    assert game.get("chips/audit")["issued_by_kind"] == {"buy_in": 40_000, "race": 50}
    assert game.undo(raced)["chips_in_play"] == 40_000


def test_a_scored_table_s_stacks_follow_and_nobody_is_raced_out(at_the_break):
    game = at_the_break
    dealer = Dealer(game).start(75, 10_025, 10_050, 19_850)
    raced = game.do("chips/race", **RACE, odd={1: 3, 2: 1, 3: 2, 4: 2}, winners=[2, 3])
    assert (raced["saved"], raced["difference"]) == ([1], 100)
    assert stacks(dealer.state) == {1: 100, 2: 10_100, 3: 10_100, 4: 19_800}


def test_the_app_can_deal_the_cards(at_the_break):
    odd = {1: 3, 2: 2, 4: 3}
    raced = at_the_break.do("chips/race", **RACE, odd=odd)
    dealt = {int(seat): tuple(cards) for seat, cards in raced["cards"].items()}
    assert {seat: len(cards) for seat, cards in dealt.items()} == odd
    assert raced["winners"] == sorted(Race(25, 100, odd).winners(dealt))


@pytest.mark.parametrize(
    ("wrong", "status", "cause"),
    [
        ({"odd": {1: 4}}, 422, "at most 3 are left over"),
        ({"odd": {1: 2}, "winners": []}, 422, "awards 1, one to a player, but 0 won"),
        ({"odd": {1: 2}, "winners": [2]}, 422, "Seat 2 has no odd chip"),
        ({"odd": {9: 2}}, 409, "Nobody is sitting in seat 9"),
        ({"to_chip": 5}, 422, "worth more"),
        ({"chip": 100, "to_chip": 500}, 409, "Level 2 (100 / 200) still needs the 100 chips."),
    ],
)
def test_a_race_that_cannot_be_so_is_refused(at_the_break, wrong, status, cause):
    assert cause in at_the_break.refused("chips/race", status, **RACE | wrong)


def test_an_audit_compares_counted_with_issued(running):
    game = running(3)
    first, second, third = game.ids
    game.do("counts", counts={first: 12_000, second: 9000})
    assert "no chip count: 1" in game.refused("chips/audit")
    game.do("counts", counts={third: 9500})
    audit = game.get("chips/audit")
    assert (audit["counted"], audit["issued"], audit["difference"]) == (30_500, 30_000, 500)
    assert "a surplus of 500" in floor_of(game).do("chips/audit")["message"]
    assert "a shortfall of 100" in game.do("chips/audit", counted=29_900)["message"]
    floor_of(game).refused("chips/audit", 403, correct=True, reason="Found under a rack")
    game.refused("chips/audit", 422, correct=True)
    assert (
        game.do("chips/audit", correct=True, reason="Found under a rack")["chips_in_play"] == 30_500
    )


def test_a_race_cannot_be_used_to_make_chips(at_the_break):
    game, body = at_the_break, RACE | {"odd": {1: 1, 2: 1}, "winners": [1]}
    dealer = Dealer(game).start(*[10_000] * 4).night
    assert "has 10,000 chips" in dealer.refused("chips/race", **body, nothing_else=[2])
    dealer.refused("chips/race", 403, **body | {"chip": 50})
    dealer.do("chips/race", **body)
    assert "already" in dealer.refused("chips/race", **body)


def test_a_dealer_is_told_of_a_colour_up_until_that_table_has_raced(running, director):
    game = running(8, seats_per_table=4, levels=LEVELS)
    game.do("clock/jump", position=1)

    def told():
        pages = (director.get(f"/t/{game.slug}/tables/{n}/dealer") for n in (1, 2))
        return ["A colour-up is due" in page.text for page in pages]

    raced = game.do("chips/race", **RACE, odd={})
    assert told() == [False, True]
    game.undo(raced)
    assert told() == [True, True]


def test_the_audit_s_page_counts_only_its_own_tables_and_totals_them_all(unchecked_night, director):
    game = unchecked_night(156, seats_per_table=3)
    game.do("counts", counts={game.at(1)[0]: 700, game.at(52)[0]: 50})
    shown = director.get(f"/t/{game.slug}/chips/audit?page=2").context
    rows = [(each.table, each.uncounted, each.chips) for each in shown["counts"]]
    assert rows == [(51, 3, 0), (52, 2, 50)]
    assert (shown["audit"].counted, shown["audit"].uncounted) == (750, 154)
    undrawn = unchecked_night(3, draw=False)
    (row,) = director.get(f"/t/{undrawn.slug}/chips/audit").context["counts"]
    assert (row.table, row.players) == (None, 3)
