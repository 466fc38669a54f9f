import pytest

from tests.support.api import Api
from tests.support.tables import Phone


@pytest.fixture
def game(night):
    """Three left of four, with 8,000, 1,000 and 1,000 chips, for $500, $300 and $200."""
    game = night(4, draw=False, buy_in_minor=25_000, starting_chips=2500)
    game.do("payouts", mode="percentages", percentages=[50, 30, 20])
    game.do("registration/close")
    *left, out = game.ids
    game.bust(out)
    game.do("counts", counts=dict(zip(left, [8000, 1000, 1000], strict=True)))
    return game


def quoted(game, query=""):
    players = game.get(f"deals/quote?{query}")["players"]
    return {m: [p["amounts_minor"][m] for p in players] for m in players[0]["amounts_minor"]}


def make(game, **terms):
    deal = game.do("deals", **terms)["id"]
    game.do("deals/consent", deal_id=deal, entry_ids=game.ids)
    return game.do("deals/make", deal_id=deal)


def results(game):
    return [(entry["place"], entry["prize_minor"]) for entry in game.entries]


def states(game):
    return [deal["state"] for deal in game.items("deals")]


def test_three_methods_side_by_side_with_a_warning_for_a_chop_above_first_prize(game):
    assert quoted(game) == {
        "icm": [45_778, 27_111, 27_111],
        "chip_chop": [52_000, 24_000, 24_000],
        "even": [33_334, 33_333, 33_333],
    }
    (warning,) = game.get("deals/quote")["warnings"]
    assert "more than first prize, $500." in warning
    assert quoted(game, "left_minor=10000&unit_minor=500") == {
        "icm": [38_000, 26_000, 26_000],
        "chip_chop": [44_000, 23_000, 23_000],
        "even": [30_000, 30_000, 30_000],
    }
    said = game.api.get(f"{game.path}/deals/quote?left_minor=20001", 422)["detail"]
    assert "more than first prize is above second" in said


def test_a_quote_needs_final_prizes_and_every_count(night):
    game = night(2, draw=False)
    ann, bo = game.ids
    assert "not final" in game.refused("deals", method="icm")
    game.do("registration/close")
    game.do("counts", counts={ann: 9000})
    assert "Count the chips of" in game.refused("deals", method="icm")
    game.do("counts", counts={bo: 9000})
    assert game.get("deals/quote")["warnings"] == [
        "The stacks add up to 18,000, and 20,000 chips are in play. Count them again."
    ]


def test_an_adjusted_deal_needs_everyone_then_ends_the_tournament_until_it_is_undone(game):
    ann, bo, cy, out = (entry["id"] for entry in game.entries)
    assert "$42.22 more" in game.refused("deals", method="icm", amounts_minor={ann: 50_000})
    assert "$7.78 over" in game.refused("deals", method="icm", amounts_minor={ann: 45_000})
    assert "still in" in game.refused("deals", 422, method="icm", amounts_minor={out: 0})
    game.refused("deals", 422, method="icm", amounts_minor={ann: -1, bo: 72_890})
    deal = game.do("deals", method="icm", amounts_minor={ann: 45_000, cy: 27_889})["id"]
    floor = game.by(Api.by_link("floor"))
    floor.do("deals/consent", deal_id=deal, entry_ids=[ann, bo])
    assert game.refused("deals/make", deal_id=deal) == f"Still to agree: {game.entry(cy)['name']}."
    consent = floor.do("deals/consent", deal_id=deal, entry_ids=[cy])
    floor.refused("deals/make", 403, deal_id=deal)
    made = game.do("deals/make", deal_id=deal)
    assert made["status"] == "finished"
    assert results(game) == [(1, 45_000), (2, 27_111), (2, 27_889), (4, None)]
    assert "Undo the deal first" in game.refused("busts/reinstate", entry_id=out)
    assert "Undo the deal first" in game.refused("settings", added_minor=100)
    assert "later step" in game.cannot_undo(consent)
    game.undo(made)
    assert (game.ids, states(game)) == ([ann, bo, cy], ["proposed"])
    game.undo(consent)
    assert "Still to agree" in game.refused("deals/make", deal_id=deal)


def test_what_is_left_to_play_for_goes_to_the_winner_or_into_a_second_deal(game):
    ann, bo, cy = game.ids
    assert make(game, method="even", left_minor=10_000)["status"] != "finished"
    game.bust(ann)
    last = game.bust(bo)
    assert results(game)[:3] == [(3, 30_000), (2, 30_000), (1, 40_000)]
    game.undo(last)
    game.do("counts", counts={bo: 7500, cy: 2500})
    assert make(game, method="icm")["status"] == "finished"
    assert results(game)[:3] == [(3, 30_000), (1, 37_500), (2, 32_500)]


def test_a_count_that_changes_voids_the_quote_and_the_deal(game):
    ann, bo, cy = game.ids
    stacks = {ann: 8000, bo: 1000, cy: 1000}
    deal = game.do("deals", method="icm", stacks=stacks)["id"]
    game.do("deals/consent", deal_id=deal, entry_ids=[ann, bo, cy])
    game.do("counts", counts={ann: 7000, bo: 2000})
    assert game.items("deals")[0]["void"]
    assert "void" in game.refused("deals/make", deal_id=deal)
    assert "changed since that quote" in game.refused("deals", method="icm", stacks=stacks)


def test_undoing_a_proposal_brings_back_the_one_that_it_replaced(game):
    first = game.do("deals", method="icm")
    second = game.do("deals", method="even")
    assert "no longer on the table" in game.refused("deals/make", deal_id=first["id"])
    game.undo(second)
    assert states(game) == ["proposed", "dropped"]


def test_players_answer_from_their_own_links_and_a_refusal_is_secret(game):
    ann, bo, _cy, out = (Phone(game, entry) for entry in game.entries)
    deal = game.do("deals", method="chip_chop")["id"]
    own = ann.post("deal", deal_id=deal, agrees=True)["deal"]
    assert (own["agreed"], own["amounts_minor"][str(ann.id)]) == (True, 52_000)
    assert ann.post("deal", deal_id=deal, agrees=True)["deal"] == own
    assert [bool(s["consented_at"]) for s in game.items("deals")[0]["shares"]] == [
        True,
        False,
        False,
    ]
    assert not bo.api.get(f"{game.path}/seat/account")["deal"]["agreed"]
    assert "not in this deal" in out.post("deal", 409, deal_id=deal, agrees=False)["detail"]
    assert bo.post("deal", deal_id=deal, agrees=False)["deal"] is None
    (dropped,) = game.logged("deal_dropped")
    assert dropped["description"] == "There is no deal."
    assert bo.name not in str(dropped)
    assert states(game) == ["dropped"]


def test_no_deal_is_put_during_a_hand(scored):
    game, dealer = scored(10_000, 10_000)
    game.do("registration/close")
    dealer.deal()
    assert "in a hand" in game.refused("deals", method="icm")
    dealer.play("f")
    dealer.confirm()
    assert [player["chips"] for player in game.get("deals/quote")["players"]] == [10_050, 9950]


def test_the_icm_calculator(api):
    asked = {"stacks": [1000, 8000, 1000], "prizes_minor": [50_000, 30_000, 20_000]}
    assert api.post("/calc/icm", asked) == {"values_minor": [27_111, 45_778, 27_111]}
    for stacks in ([], [0, 0, 0], [1000, -1, 1000], [1000, 1000]):
        assert api.post("/calc/icm", asked | {"stacks": stacks}, 422)["detail"]


def test_an_even_split_needs_no_counts_and_the_page_rounds_to_whole_dollars(night, director):
    game = night(3, draw=False, buy_in_minor=2000, fee_minor=0)
    game.do("settings", added_minor=4000)
    game.do("registration/close")
    assert "needs no counts" in director.get(f"/t/{game.slug}/deal").text
    shown = director.get(f"/t/{game.slug}/deal?method=even").context
    assert [each.amounts for each in shown["quote"].players] == [
        {"even": share} for share in (3400, 3300, 3300)
    ]
    assert make(game, method="even", unit_minor=shown["usual_unit"])["status"] == "finished"
    assert sorted(results(game)) == [(1, 3300), (1, 3300), (1, 3400)]
