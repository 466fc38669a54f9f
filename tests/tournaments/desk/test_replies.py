"""In, Maybe and Out, and who then has a seat."""

import pytest
from django.test import Client

from tests.support.api import Api
from tests.support.flights import Festival
from tests.support.pages import tap, words_of
from tests.support.room_code import in_the_room
from tournaments.desk.commands.replies import A_HOUSEHOLD, MOST_CHANGES
from tournaments.models import SignUp


@pytest.fixture
def game(night):
    return night(self_registration=True, max_players=2)


def answer(game, phone, reply="in", **form):
    """What the phone is then told."""
    return words_of(phone.post(f"/t/{game.slug}/join", {"answer": reply} | form, follow=True))


def phone_of(game, name, reply="in", address="127.0.0.1"):
    answer(game, phone := Client(REMOTE_ADDR=address), reply, name=name)
    return phone


def replies(game):
    return [(each["name"], each["answer"], each["waiting"]) for each in game.items("replies")]


def test_an_in_holds_a_seat_up_to_the_cap_and_the_next_moves_up_when_one_drops_out(game):
    ada, _bram, cleo, dov = (phone_of(game, name) for name in ("Ada", "Bram", "Cleo", "Dov"))
    page = words_of(cleo.get(f"/t/{game.slug}/"))
    assert ("Number 1 on the waiting list" in page, "2 of 2, 2 waiting" in page) == (True, True)
    assert "Ada" not in page
    assert "You may come" in answer(game, ada, "maybe")
    assert "You have a seat" in words_of(cleo.get(f"/t/{game.slug}/"))
    assert "Number 2 on" in answer(game, ada)
    assert "Number 1 on" in answer(game, dov)  # saying it again keeps the place
    assert replies(game) == [
        *(("Bram", "in", False), ("Cleo", "in", False)),
        *(("Dov", "in", True), ("Ada", "in", True)),
    ]
    assert (game.state["entries"], game.state["alternates"], game.items("ledger")) == (0, 2, [])
    game.do("settings", show_replies=True, max_players=3)
    assert "3 of 3, 1 waiting In Bram, Cleo, Dov Waiting Ada" in words_of(
        Client().get(f"/t/{game.slug}/")
    )


def test_staff_reply_for_somebody_by_name_or_id_and_a_second_reply_replaces_the_first(game):
    ada = game.api.post("/players", {"name": "Ada", "nickname": "Ace"})["id"]
    phone = phone_of(game, "Bram")
    game.do("replies", player_id=ada, answer="maybe")
    game.do("replies", name="ADA", answer="in")
    assert game.do("replies", name="Cleo", answer="in")["waiting"]
    dropped = game.do("replies", name="bram", answer="out")
    assert "You are out" in words_of(phone.get(f"/t/{game.slug}/"))
    assert replies(game) == [
        ("Ada “Ace”", "in", False),
        ("Cleo", "in", False),
        ("Bram", "out", False),
    ]
    game.undo(dropped)
    assert replies(game) == [
        ("Bram", "in", False),
        ("Ada “Ace”", "in", False),
        ("Cleo", "in", True),
    ]
    game.refused("replies", 422, name="Dov", answer="perhaps")
    game.refused("replies", 422, answer="in")
    game.by(Api.by_link("floor")).refused("replies", 403, name="Dov", answer="in")
    game.enter(player_id=ada)
    assert "already in" in game.refused("replies", player_id=ada, answer="out")
    assert replies(game)[1] == ("Ada “Ace”", "in", False)


def test_a_stranger_cannot_change_somebody_else_s_answer(game):
    phone_of(game, "Ada")
    game.do(
        "replies",
        player_id=game.api.post("/players", {"name": "Bram", "nickname": "B"})["id"],
        answer="in",
    )
    for name in ("ada", "Bram"):
        assert "on the list already" in answer(game, Client(), "out", name=name)
    assert [each[1] for each in replies(game)] == ["in", "in"]


def test_one_address_cannot_fill_a_game_even_after_staff_remove_its_replies(night):
    game = night(self_registration=True, max_players=18, show_replies=True)
    phones = [phone_of(game, f"Fake {chr(65 + n)}") for n in range(20)]
    page = words_of(phones[-1].get(f"/t/{game.slug}/"))
    assert ("Waiting for the host" in page, f"{A_HOUSEHOLD} of 18" in page) == (True, True)
    assert "Fake S" not in page
    assert "You have a seat" in answer(game, Client(REMOTE_ADDR="10.0.0.2"), name="Ada")
    game.do("sign-ups/remove", sign_up_id=game.items("replies")[0]["id"])
    assert "Waiting for the host" in answer(game, Client(), name="Fake Again")
    game.do("replies", name="Fake T", answer="in")
    assert "You have a seat" in words_of(phones[-1].get(f"/t/{game.slug}/"))


def test_strangers_at_many_addresses_hold_half_the_seats_and_the_invited_hold_the_rest(night):
    game = night(self_registration=True, max_players=12)
    for n in range(12):
        phone_of(game, f"Fake {chr(65 + n)}", address=f"10.0.0.{n}")
    assert sum(each["has_seat"] for each in game.items("replies")) == 6
    link = game.items("invitations")[0]["text"].rpartition("testserver")[2]
    (guest := Client(REMOTE_ADDR="10.0.1.1")).get(link)
    assert "You have a seat" in answer(game, guest, name="Ada")


def test_a_phone_that_keeps_changing_its_mind_is_stopped_but_can_always_give_up_its_seat(
    game, time
):
    phone = phone_of(game, "Ada")
    told = [answer(game, phone, reply) for reply in ("maybe", "in") * (MOST_CHANGES // 2)]
    assert "too many changes" in told[-1]
    game.do("settings", self_registration=False)
    assert "You are out" in answer(game, phone, "out")
    time.shift(3600)
    assert "closed" in answer(game, phone, "in")


def test_a_held_seat_is_not_sold_to_another_and_every_kind_of_sale_uses_the_reply_up(night):
    game = night(self_registration=True, max_players=4)
    for name in ("Ada", "Bram", "Cleo", "Dov"):
        phone_of(game, name)
    assert "held for a reply" in game.refused("entries", name="Esme")
    roster = game.api.post(f"{game.path}/entries/import", b"name\nAda\nBram")
    game.enter("Cleo")
    nameless = game.do("entries", overrule=True, reason="It is Dov")["id"]
    named = game.do("entries/names", names={nameless: "Dov"})
    assert game.items("sign-ups") == []
    game.undo(named)
    game.undo(roster)
    assert [each["name"] for each in game.items("sign-ups")] == ["Dov", "Ada", "Bram"]


def test_a_reply_earns_no_bonus_and_no_late_seat_and_stops_holding_one_at_the_close(night):
    game = night(2, draw=False, self_registration=True, max_players=4, on_time_chips=500)
    for name in ("Xan", "Yves"):
        phone_of(game, name)
    game.do("alternates", name="Zed")
    zed, xan, yves = (each["id"] for each in game.items("sign-ups"))
    game.do("clock/start")
    assert game.do("sign-ups/confirm", sign_up_id=xan)["bonus_chips"] == 0
    game.do("registration/close")
    assert game.refused("sign-ups/confirm", sign_up_id=yves) == "Registration is closed."
    assert game.do("sign-ups/confirm", sign_up_id=zed)["bonus_chips"] == 500


def test_check_in_lists_the_replies_and_the_phone_then_follows_its_player(game, director):
    phone = phone_of(game, "Ada")
    phone_of(game, "Bram", "maybe")
    page = director.get(f"/t/{game.slug}/tick-in")
    assert "1 of 2, 1 maybe Ada In Bram Maybe" in words_of(page)
    tap(director, page, "Ada")
    assert "Ada Bram Maybe" in words_of(director.get(f"/t/{game.slug}/tick-in"))
    assert phone.get(f"/t/{game.slug}/join").url == f"/t/{game.slug}/me"
    assert "You have been checked in" in answer(game, phone, "out")
    game.do("entries/free-name", entry_id=game.ids[0])
    assert phone.get(f"/t/{game.slug}/me").status_code == 302


def test_undoing_a_removal_never_lists_somebody_twice(game):
    removed = game.do(
        "sign-ups/remove", sign_up_id=game.do("replies", name="Ada", answer="in")["id"]
    )
    phone_of(game, "Ada")
    assert "on the list already" in game.cannot_undo(removed)


def test_a_phone_keeps_a_reply_for_each_flight_until_the_day(night, time):
    terms = {"self_registration": True, "starts_at": "2026-06-01T19:00:00Z"}
    first, second, _day_two = Festival.create(night, 0, 0, **terms)
    phone = phone_of(first, "Ada")
    assert 'value="Ada"' in phone.get(f"/t/{second.slug}/").text
    answer(second, phone, "maybe", name="Ada")
    answer(first, phone, "out")
    assert sorted(SignUp.objects.values_list("answer", flat=True)) == ["maybe", "out"]
    assert (
        phone.cookies[f"shuffleup_sign_up_{SignUp.objects.first().tournament_id}"]["max-age"]
        > 90 * 86_400
    )


def test_picked_names_cannot_fill_a_game_either(night):
    earlier, game = night(8, room_code=True), night(self_registration=True, max_players=8)
    for entry_id in earlier.ids:
        (phone := in_the_room(earlier)).post(f"/t/{earlier.slug}/who", {"entry_id": entry_id})
        answer(game, phone)
    assert sum(each["has_seat"] for each in game.items("replies")) == A_HOUSEHOLD


def test_a_stranger_s_out_does_not_keep_the_real_player_from_replying(game):
    phone_of(game, "Ada", "out")
    assert "You have a seat" in answer(game, Client(), name="Ada")
    game.enter("Ada")
    assert game.items("sign-ups") == []


def test_a_refusal_does_not_say_who_went_out_at_a_delayed_table(running):
    game = running(4, self_registration=True)
    game.do("tables/delay", table=1, seconds=300)
    game.bust(game.ids[0])
    for name in ("Ada Ashby", "Bram Ashby"):
        assert "already in" in answer(game, Client(), "maybe", name=name)


def test_heads_that_are_counted_in_are_taken_to_be_those_who_replied(night, time):
    game = night(self_registration=True, head_count=True, max_players=3)
    for name in ("Ada", "Bram", "Cleo", "Dov"):
        phone_of(game, name)
    for count in (2, 1):
        game.do("head-count/entries", count=count)
        assert "3 of 3, 1 waiting" in words_of(Client().get(f"/t/{game.slug}/"))
    game.do("settings", max_players=None)
    assert "4 in" in words_of(Client().get(f"/t/{game.slug}/"))


def test_a_seat_that_a_bust_frees_goes_to_the_alternate_in_the_room(running):
    game = running(3, self_registration=True, max_players=4)
    for name in ("Held", "At Home"):
        phone_of(game, name)
    game.do("alternates", name="Here")
    game.bust(game.ids[0])
    assert {each["name"] for each in game.items("replies") if each["has_seat"]} == {"Held", "Here"}


def test_undoing_a_refund_leaves_no_second_seat_held(game):
    gone = game.do("entries/unregister", entry_id=game.enter("Ada")["id"])
    phone_of(game, "Ada")
    game.undo(gone)
    assert game.items("sign-ups") == []


def test_check_in_asks_who_a_short_name_is(night, director):
    ada = night(2).entries[0]["player_id"]
    game = night(self_registration=True)
    phone_of(game, "Ada")
    sheet = tap(director, director.get(f"/t/{game.slug}/tick-in"), "Ada In")
    tap(director, sheet, "Buy in as Ada Ashby")
    assert ([entry["player_id"] for entry in game.entries], game.items("sign-ups")) == ([ada], [])
