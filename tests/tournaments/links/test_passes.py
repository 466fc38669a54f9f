"""Who gets a lasting pass, what it opens, and how it ends."""

from datetime import timedelta

import pytest
from django.test import Client

from tests.support.api import Api
from tests.support.pages import words_of
from tests.support.room_code import in_the_room


@pytest.fixture
def last_week(night, time):
    """Ada has won a secret game, and has not been paid."""
    game = night(2, name="Back Room", public=False)
    game.do("registration/close")
    game.bust(game.ids[1])
    time.shift(timedelta(days=7))
    return game


def ada_in(game):
    return next(entry for entry in game.entries if entry["name"] == "Ada Ashby")


def holder_of(link, phone=None):
    (phone := phone or Client()).get(link, follow=True)
    return phone


def sees_her_money(phone):
    page = words_of(phone.get("/me"))
    assert ("Back Room" in page) == ("$200" in page)
    return "Back Room" in page


def pass_of(phone):
    return f"/pass/{phone.cookies['shuffleup_pass'].value}"


def test_a_player_s_own_link_opens_their_page_at_every_later_event(last_week, night):
    phone = holder_of(ada_in(last_week)["link"])
    tonight = night(3, name="Tonight", public=False, on_tab=True)
    night(name="Next Friday", starts_at="2026-03-20T19:00:00Z", self_registration=True)
    entry, page = ada_in(tonight), words_of(phone.get("/me"))
    for words in (
        f"Tonight Table 1, seat {entry['seat']}",
        "You are owed $200 from Back Room",
        "Next Friday Fri 20 Mar, 19:00 · $100 Reply",
        "Winnings $200 Profit $100",
    ):
        assert words in page
    assert "Ada Ashby" in phone.get(f"/t/{tonight.slug}/me").text
    last_week.do("cage/pay", entry_id=ada_in(last_week)["id"])
    assert "are owed" not in words_of(phone.get("/me"))


def test_what_is_owed_for_an_entry_is_shown_and_the_api_says_the_same(night, api):
    game = night()
    entry = game.entry(game.enter("Ada", method="later")["id"])
    given = api.post(f"/players/{entry['player_id']}/pass")
    assert "You owe $100 for Friday" in words_of(holder_of(given["link"]).get("/me"))
    own = Api(given["secret"]).get("/me")
    assert own["balances"] == [
        {"tournament": game.slug, "currency": "USD", "balance_minor": -10_000}
    ]
    assert (own["seats"][0]["tournament"], own["history"]["name"]) == (game.slug, "Ada")


def test_a_picked_name_is_remembered_next_week_and_opens_nothing(last_week, night):
    game = night(2, room_code=True)
    (phone := in_the_room(game)).post(f"/t/{game.slug}/who", {"entry_id": ada_in(game)["id"]})
    assert not sees_her_money(phone)
    assert phone.get(f"/t/{last_week.slug}/").status_code == 404
    assert "$" not in phone.get(f"/players/{ada_in(game)['player_id']}").text
    Api(phone.cookies["shuffleup_pass"].value).get("/me", 401)
    phone.post("/me", {"do": "revoke"})
    assert Client().get(ada_in(game)["link"]).status_code == 302

    later = night(room_code=True)
    assert "Welcome back, Ada Ashby" in in_the_room(later, phone).get(f"/t/{later.slug}/who").text
    entry = later.enter("Ada Ashby")["id"]
    assert phone.get(f"/t/{later.slug}/who").url == f"/t/{later.slug}/me"
    later.do("entries/free-name", entry_id=entry)
    assert "Who are you?" in phone.get(f"/t/{later.slug}/me", follow=True).text


def test_a_remembered_name_takes_no_seat_from_outside_the_room(night):
    first, second = night(2, room_code=True), night(2, room_code=True)
    (phone := in_the_room(first)).post(f"/t/{first.slug}/who", {"entry_id": first.ids[0]})
    assert phone.get(f"/t/{second.slug}/who").status_code == 403
    assert phone.get(f"/t/{second.slug}/me").status_code == 302


def test_replying_in_her_name_gives_neither_her_link_nor_her_history(last_week, night):
    game, phone = night(self_registration=True), Client()
    phone.post(f"/t/{game.slug}/join", {"name": "Ada Ashby"})
    game.do("sign-ups/confirm", sign_up_id=game.items("replies")[0]["id"])
    page = phone.get(game.items("replies")[0]["link"], follow=True)
    assert page.request["PATH_INFO"] == f"/t/{game.slug}/me"
    assert ada_in(game)["link"][3:] not in f"{page.text} {page.redirect_chain} {phone.cookies}"
    assert not sees_her_money(phone)
    assert "Are you in, Ada Ashby?" in phone.get(f"/t/{night(self_registration=True).slug}/").text


def test_her_pass_takes_over_a_reply_made_as_her_but_not_a_namesake_s(last_week, night):
    earlier, game = night(2, room_code=True), night(self_registration=True)
    ada, namesake, impostor = holder_of(ada_in(last_week)["link"]), Client(), in_the_room(earlier)
    impostor.post(f"/t/{earlier.slug}/who", {"entry_id": ada_in(earlier)["id"]})
    for phone, answer in ((impostor, "out"), (namesake, "in"), (ada, "maybe"), (impostor, "out")):
        phone.post(f"/t/{game.slug}/join", {"name": "Ada Ashby", "answer": answer})
    assert [each["answer"] for each in game.items("replies")] == ["in", "maybe"]


@pytest.mark.parametrize("answer", ["in", "out"])
def test_a_sale_that_only_matches_a_typed_name_gives_that_phone_nothing(night, answer):
    game, stranger = night(self_registration=True, dealt=True), Client()
    stranger.post(f"/t/{game.slug}/join", {"name": "Ada Ashby", "answer": answer})
    game.enter("Ada Ashby")
    assert (game.items("sign-ups"), stranger.get(f"/t/{game.slug}/me").status_code) == ([], 302)
    assert "You have been checked in" in stranger.get(f"/t/{game.slug}/join").text


def test_a_game_that_is_off_holds_no_seat_and_no_debt(night, api):
    game = night(2, self_registration=True, on_tab=True)
    ada = holder_of(ada_in(game)["link"])
    (guest := Client()).post(f"/t/{game.slug}/join", {"name": "Zed"})
    assert "You owe" in ada.get("/me").text
    game.do("settings", archived=True)
    page = words_of(guest.get(f"/t/{game.slug}/"))
    assert ("is off" in page, "have a seat" in page, "You owe" in ada.get("/me").text) == (
        True,
        False,
        False,
    )


def test_typing_her_name_on_a_numbered_entry_s_own_link_opens_nothing(last_week, night):
    game = night(room_code=True)
    link = game.entry(game.enter()["id"])["link"]
    phone = in_the_room(game, holder_of(link))
    phone.post(f"/t/{game.slug}/who", {"name": "Ada Ashby"}, follow=True)
    assert game.entries[0]["name"] == "Ada Ashby"
    assert (sees_her_money(phone), sees_her_money(holder_of(link))) == (False, False)


def test_staff_with_a_link_for_one_tournament_cannot_make_themselves_a_pass(last_week, night):
    game = night()
    desk = game.by(Api.by_link("cashier", game.slug))
    desk.enter("Ada Ashby")
    assert not sees_her_money(holder_of(ada_in(game)["link"]))
    desk.api.post(f"/players/{ada_in(game)['player_id']}/pass", status=403)


def test_an_old_slip_and_a_staff_device_get_no_pass(last_week, time, director):
    link = ada_in(last_week)["link"]
    assert not sees_her_money(holder_of(link, director))
    time.shift(timedelta(days=8))
    assert not sees_her_money(holder_of(link))


@pytest.mark.parametrize("mistake", ["sale", "leak"])
def test_a_pass_ends_with_the_link_that_gave_it(last_week, night, mistake):
    game = night()
    sale = game.enter("Ada Ashby")
    assert sees_her_money(phone := holder_of(ada_in(game)["link"]))
    assert phone.get(her_page := f"/t/{last_week.slug}/me").status_code == 200
    game.undo(sale) if mistake == "sale" else game.do("entries/new-link", entry_id=sale["id"])
    assert (phone.get(her_page).status_code, sees_her_money(phone)) == (404, False)


def test_a_pass_moves_to_a_new_phone_which_can_shut_out_the_old(last_week, night):
    tonight = night(2)
    links = [ada_in(game)["link"] for game in (last_week, tonight)]
    old = holder_of(links[1], holder_of(links[0]))
    moving = pass_of(old)
    assert moving in old.get("/me").text
    assert old.get("/me/manifest.json").json()["start_url"] == moving
    new = holder_of(moving)
    new.post("/me", {"do": "revoke"})
    assert (sees_her_money(old), sees_her_money(new)) == (False, True)
    assert [Client().get(link).status_code for link in (moving, *links)] == [404] * 3
    assert [phone.get(f"/t/{tonight.slug}/me").status_code for phone in (old, new)] == [302, 200]
    assert new.get(moving).url == "/me"  # the icon on its home screen still works
    new.post("/me", {"do": "forget"})
    assert (sees_her_money(new), new.get(f"/t/{tonight.slug}/me").status_code) == (False, 302)


def test_another_player_s_link_or_pass_never_replaces_hers_unasked(last_week, night, api):
    phone, other = holder_of(ada_in(last_week)["link"]), night()
    bram = other.entry(other.enter("Bram Ashby")["id"])
    assert sees_her_money(holder_of(bram["link"], phone))
    link = api.post(f"/players/{bram['player_id']}/pass")["link"]
    assert "Switch this device?" in phone.get(link).text
    phone.post(link)
    assert words_of(phone.get("/me")).startswith("Bram Ashby")


def test_staff_give_and_revoke_a_pass_on_the_player_s_page(last_week, browser_of):
    cashier, page = browser_of("cashier"), f"/directory/{ada_in(last_week)['player_id']}/pass"
    shown = words_of(cashier.post(page, {"do": "give"}, follow=True))
    phone = holder_of(next(word for word in shown.split() if "/pass/" in word))
    assert sees_her_money(phone)
    cashier.post(page, {"do": "revoke"})
    assert not sees_her_money(phone)


def test_a_pass_survives_a_merge_and_ends_with_erasing(last_week, api):
    phone, kept = (
        holder_of(ada_in(last_week)["link"]),
        api.post("/players", {"name": "A. Ashby"})["id"],
    )
    api.post(f"/players/{kept}/merge", {"duplicate_id": ada_in(last_week)["player_id"]})
    assert (sees_her_money(phone), "A. Ashby" in phone.get("/me").text) == (True, True)
    api.post(f"/players/{kept}/erase")
    assert not sees_her_money(phone)
    api.post(f"/players/{kept}/pass", status=409)


def test_a_player_agrees_to_mail_on_their_own_page(last_week, api):
    phone, path = (
        holder_of(ada_in(last_week)["link"]),
        f"/players/{ada_in(last_week)['player_id']}/mail",
    )
    assert "valid email" in phone.post("/me", {"do": "mail", "email": "nonsense"}, follow=True).text
    phone.post("/me", {"do": "mail", "email": "ada@example.com"})
    assert api.get(path) == {"agrees": True}
    phone.post("/me", {"do": "no-mail"})
    assert api.get(path) == {"agrees": False}
