"""Four entries of $1,000 pay $2,800 and $1,200. Identity is checked over $2,000."""

import pytest

from tests.support.api import Api
from tests.tournaments.busts.test_bounties import finalise


@pytest.fixture
def game(night):
    game = night(4, buy_in_minor=100_000, id_check_over_minor=200_000, withholding_percent="24.5")
    game.do("payouts", mode="percentages", percentages=[70, 30])
    game.do("registration/close")
    *out, game.first = game.ids
    game.second = out[-1]
    game.bust(*out)
    return game


def owed(game):
    return {a["entry_id"]: a["balance_minor"] for a in game.items("cage/accounts")}


def test_a_large_prize_waits_for_a_check_and_its_slip_shows_what_was_withheld(game, director):
    assert "check their identity" in game.refused("cage/pay", entry_id=game.first)
    assert "not won enough" in game.refused("cage/identity", entry_id=game.second)
    assert game.do("cage/pay", entry_id=game.second)["amount_minor"] == 120_000
    game.by(Api.by_link("floor")).refused("cage/identity", 403, entry_id=game.first)
    game.do("cage/identity", entry_id=game.first, expected_minor=280_000)
    assert "already" in game.refused("cage/identity", entry_id=game.first)
    paid = game.do("cage/pay", entry_id=game.first)
    assert (paid["amount_minor"], game.get("cage")["withheld_minor"]) == (211_400, 68_600)
    slip = director.get(f"/t/{game.slug}/receipts/{paid['receipt']}").text
    assert all(words in slip for words in ("Withheld (24.5%)", "-$686", "Identity checked"))
    finalise(game)
    assert game.get("cage")["till_minor"] == 68_600


def test_what_is_withheld_follows_a_corrected_place_a_new_percentage_and_an_undo(game):
    check = game.do("cage/identity", entry_id=game.first)
    swap = game.do("busts/reorder", entry_id=game.second, place=1)
    assert owed(game) == {game.second: 280_000, game.first: 120_000}
    game.undo(swap)
    assert owed(game)[game.first] == 211_400
    exempt = game.do("cage/identity", entry_id=game.first, percent=0, from_percent="24.5")
    assert owed(game)[game.first] == 280_000
    game.undo(exempt)
    game.undo(check)
    assert (owed(game)[game.first], game.get("cage")["withheld_minor"]) == (280_000, 0)
    game.refused("cage/pay", entry_id=game.first)


def test_a_prize_that_is_claimed_after_the_books_are_final_is_checked_too(game):
    game.do("cage/count", counted_minor={"cash": 400_000})
    game.do("cage/finalise")
    game.do("cage/identity", entry_id=game.first, percent=30)
    assert game.do("cage/pay", entry_id=game.first)["amount_minor"] == 196_000


def test_a_form_that_is_out_of_date_changes_no_check(game):
    game.do("cage/identity", entry_id=game.first, percent=0)
    game.do("cage/pay", entry_id=game.first)
    assert "with 0% withheld" in game.refused("cage/identity", entry_id=game.first, percent=24)
    finalise(game)
    cashier = game.by(Api.by_link("cashier"))
    cashier.refused("cage/identity", 403, entry_id=game.first, percent=24, from_percent=0)


def test_what_is_withheld_follows_the_threshold(game):
    game.do("cage/identity", entry_id=game.first)
    for threshold, withheld in [(500_000, 0), (100_000, 68_600), (None, 0)]:
        game.do("settings", id_check_over_minor=threshold)
        assert game.get("cage")["withheld_minor"] == withheld


def test_settling_up_needs_the_check_too(game):
    assert "identity" in game.refused("settle-up", payee_id=game.first, amount_minor=100)


def test_merging_two_winners_changes_nothing_that_was_withheld(game, api):
    game.do("cage/identity", entry_id=game.first)
    for entry_id in (game.first, game.second):
        game.do("cage/pay", entry_id=entry_id)
    finalise(game)
    player = {entry["id"]: entry["player_id"] for entry in game.entries}
    api.post(f"/players/{player[game.first]}/merge", {"duplicate_id": player[game.second]})
    assert (any(owed(game).values()), game.get("cage")["withheld_minor"]) == (False, 68_600)
    api.check(game.slug)


def test_during_play_a_checked_player_is_merged_only_once_the_check_is_undone(night, api):
    game = night(4, bounty_minor=5000, id_check_over_minor=1000, withholding_percent=25)
    first, victim, later, _other = game.entries
    game.bust(victim["id"], eliminated_by=[first["id"]])
    game.bust(first["id"])
    check = game.do("cage/identity", entry_id=first["id"])
    path, body = f"/players/{later['player_id']}/merge", {"duplicate_id": first["player_id"]}
    assert "undo that check" in api.post(path, body, 409)["detail"]
    game.undo(check)
    api.post(path, body)
    api.check(game.slug)
