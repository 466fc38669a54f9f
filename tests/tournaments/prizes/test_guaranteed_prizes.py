from tests.tournaments.busts.test_bounties import finalise


def test_the_house_makes_up_first_prize_and_the_others_follow_the_pool(night):
    game = night(30, buy_in_minor=5000, guaranteed_prizes_minor=[100_000])
    state = game.do("payouts", mode="percentages", percentages=[50, 30, 15, 5], unit_minor=1)
    assert state["top_prizes_minor"] == [100_000, 45_000, 22_500, 7500]
    assert (state["prize_pool_minor"], state["overlay_minor"]) == (175_000, 25_000)
    game.do("payouts/publish", overrule=True, reason="Early")
    state = game.do("entries/unregister", entry_id=game.ids[0])
    assert state["top_prizes_minor"] == [100_000, 43_500, 21_750, 7250]
    game.do("registration/close")
    game.bust(*game.ids[1:])
    finalise(game)
    assert game.state["overlay_minor"] == 27_500
    assert "final" in game.refused("settings", guaranteed_prizes_minor=[])


def test_a_guarantee_that_is_met_costs_nothing_and_one_can_add_a_place(night):
    game = night(4, guaranteed_prizes_minor=[30_000])
    assert (game.state["top_prizes_minor"], game.state["overlay_minor"]) == ([40_000], 0)
    state = game.do("settings", guaranteed_prizes_minor=[30_000, 5000])
    assert (state["top_prizes_minor"], state["paid_places"]) == ([40_000, 5000], 2)
    assert "largest first" in game.refused("settings", 422, guaranteed_prizes_minor=[1, 2])


def test_a_guarantee_for_one_place_of_a_round_covers_the_round(night):
    game = night(4, format="heads_up", guaranteed_prizes_minor=[900, 800, 700])
    assert game.state["top_prizes_minor"] == [40_000, 800, 700, 700]
