import pytest

from tests.support.api import Api, level, pause
from tournaments.models import Player


def test_a_buy_in_is_in_the_ledger_with_its_fee_apart(night):
    game = night(fee_minor=1500)
    assert game.enter("Ada Ashby")["prize_pool_minor"] == 10_000
    assert game.get("ledger")["balances_minor"] == {
        "till": -11_500,
        "player": 0,
        "pool": 10_000,
        "fees": 1500,
    }


def test_an_entry_without_a_name_is_a_numbered_placeholder(night):
    game = night()
    game.enter()
    game.api.post(f"{game.path}/entries", status=201)
    assert [entry["name"] for entry in game.entries] == ["Player 1", "Player 2"]


@pytest.mark.parametrize("spelling", ["Zoë Ashby", " ZOË   ashby ", "Zoe\u0308 Ashby"])
def test_a_player_who_is_still_in_cannot_enter_again(night, spelling):
    game = night()
    game.enter("Zoë Ashby")
    assert game.refused("entries", name=spelling) == "Zoë Ashby is already in."


def test_a_player_is_the_same_person_across_tournaments(night):
    first, second = night(), night()
    first.enter("Ada Ashby")
    second.enter("ada ashby")
    assert first.slug != second.slug
    assert first.entries[0]["player_id"] == second.entries[0]["player_id"]


def test_namesakes_are_told_apart_and_never_guessed_between(night):
    first, second = night(), night()
    first.enter("Ada Ashby", email="ada@example.com")
    first.enter("Ada Ashby", email="other@example.com")
    assert "2 players in the directory" in second.refused("entries", name="Ada Ashby")
    second.enter("Ada Ashby", email="OTHER@example.com")
    assert second.entries[0]["player_id"] == first.entries[1]["player_id"]


def test_a_freezeout_has_no_re_entry(night):
    game = night(3)
    first = game.entries[0]
    game.bust(first["id"])
    assert "no re-entry" in game.refused("entries", name=first["name"])


def test_re_entries_are_limited_and_keep_the_player_s_link(night):
    game = night(4, max_reentries=1)
    first = game.entries[0]
    again = game.entry(game.do("entries/re-enter", entry_id=first["id"])["id"])
    assert (again["link"], again["bullet"], game.places) == (first["link"], 2, {first["id"]: 5})
    assert "re-entry limit of 1" in game.refused("entries/re-enter", entry_id=again["id"])
    assert again["id"] in game.ids  # the bust was not recorded either


def test_a_director_overrules_a_house_rule_with_a_logged_reason(night):
    game = night(2)
    game.do("registration/close")
    cashier = game.by(Api.by_link("cashier"))
    assert "Only a director" in cashier.refused("entries", 403, overrule=True, reason="Please")
    assert "Give a reason" in game.refused("entries", overrule=True)
    game.enter("Late Comer", overrule=True, reason="Was in the queue")
    assert game.logged("players_entered")[-1]["reason"] == "Was in the queue"


def test_rebuys_and_add_ons_have_limits_and_windows(night, time):
    levels = [level(100, ends_rebuys=True), pause(), level(200)]
    game = night(
        3, levels=levels, max_rebuys=1, rebuy_minor=5000, add_on_minor=2000, add_on_chips=7000
    )
    one, two, _three = game.ids
    game.do("clock/start")
    game.do("rebuys", entry_id=one)
    assert "rebuy limit of 1" in game.refused("rebuys", entry_id=one)
    time.shift(600)
    assert "period is over" in game.refused("rebuys", entry_id=two)
    answer = game.do("add-ons", entry_id=one)
    assert (answer["prize_pool_minor"], answer["chips_in_play"]) == (37_000, 47_000)
    assert "has had the add-on" in game.refused("add-ons", entry_id=one)
    time.shift(300)
    assert "no longer on sale" in game.refused("add-ons", entry_id=two)


def test_unregistering_refunds_what_was_paid_not_today_s_price(night):
    game = night(3, fee_minor=1000, max_rebuys=None)
    leaver = game.entries[0]
    game.do("rebuys", entry_id=leaver["id"])
    game.do("settings", buy_in_minor=99_900)
    answer = game.do("entries/unregister", entry_id=leaver["id"])
    assert (answer["refund_minor"], answer["entries"], answer["rebuys"]) == (21_000, 2, 0)
    assert (answer["prize_pool_minor"], answer["chips_in_play"]) == (20_000, 20_000)
    assert game.entry(game.enter(leaver["name"])["id"])["link"] == leaver["link"]


def test_two_seats_a_table_is_one_heads_up_match(night):
    assert "heads-up" in night(2, seats_per_table=2).refused("entries", name="Third Wheel")


def test_an_import_previews_and_skips_those_who_are_in_or_listed_twice(night):
    game = night()
    game.enter("Ada Ashby")
    roster = b"Name\nAda Ashby\nBram Birch\nbram birch\n"
    preview = game.api.post(f"{game.path}/entries/import/preview", roster)
    assert [line["verdict"] for line in preview["players"]] == ["entered", "new", "repeated"]
    assert game.api.post(f"{game.path}/entries/import", roster)["entered"] == 1


def test_nothing_is_half_imported(night):
    earlier, game = night(), night()
    earlier.enter("Ada Ashby")
    earlier.enter("Ada Ashby", new_player=True)
    refusal = game.api.post(f"{game.path}/entries/import", b"Name\nNew Face\nAda Ashby\n", 409)
    assert refusal["detail"].startswith(
        "Row 3: several players in the directory are called Ada Ashby."
    )
    assert (game.state["entries"], Player.objects.count()) == (0, 2)


def test_settings_that_would_falsify_the_past_are_refused(night):
    game = night(3)
    assert "money has been taken" in game.refused("settings", currency="JPY")
    assert "once tables are open" in game.refused("settings", seats_per_table=6)
    assert "cannot be smaller" in game.refused("settings", 422, final_table_size=6)


def test_only_a_director_refunds_once_registration_has_closed(night):
    game = night(4)
    cashier = game.by(Api.by_link("cashier"))
    entry = cashier.enter("Late Comer")
    game.do("registration/close")
    assert "Registration is closed" in cashier.refused("entries/unregister", entry_id=entry["id"])
    assert "Only a director" in cashier.cannot_undo(entry, 403)
    game.do("entries/unregister", entry_id=entry["id"], overrule=True, reason="No-show")
    assert game.state["entries"] == 4


def test_a_player_recorded_as_out_rebuys_into_their_own_seat(night):
    game = night(5, max_rebuys=None)
    first = game.entries[0]
    game.bust(first["id"])
    rebuy = game.do("rebuys", entry_id=first["id"])
    assert (game.entries[0], rebuy["prize_pool_minor"]) == (first, 60_000)
    game.undo(rebuy)
    assert game.places == {first["id"]: 5}


def test_a_second_player_of_a_name_is_numbered_on_screens(night):
    game = night()
    game.enter("Ada Ashby")
    assert game.enter("Ada Ashby", new_player=True)["message"].startswith("Ada Ashby (2) entered")
