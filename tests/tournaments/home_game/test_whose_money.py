"""Money that has to be somebody's asks who, and no nameless entry is taken for another's."""

import re

import pytest
from django.test import Client

from tests.support.pages import buttons, tap
from tests.support.room_code import in_the_room
from tests.support.tables import Phone


@pytest.fixture
def home(night):
    def start(heads, **terms):
        usual = {"buy_in_minor": 2000, "max_rebuys": None, "head_count": True, "room_code": True}
        game = night(**usual | terms)
        game.do("head-count/entries", count=heads)
        game.do("clock/start")
        return game

    return start


class Host:
    def __init__(self, browser, game):
        self.browser, self.game = browser, game

    def taps(self, *texts):
        """From the console on, and gives the last answer."""
        page = self.browser.get(f"/t/{self.game.slug}/console")
        for text in texts:
            page = tap(self.browser, page, text)
            assert page.status_code == 200, page.text
        self.game.api.check(self.game.slug)
        return page


def balances(game):
    return {each["name"]: each["balance_minor"] for each in game.items("cage/accounts")}


def names(game):
    return [each["name"] for each in game.entries]


def texts(page):
    return [each["text"] for each in buttons(page)]


OUT, REBUY, ENTRY = "−1 Bust", "+1 Rebuy", "+1 Entry"


def test_three_who_go_out_and_buy_back_in_on_a_tab_each_owe_their_own(
    home, unchecked_night, director
):
    unchecked_night(3, name="Last week")
    game = home(5, on_tab=True)
    host = Host(director, game)
    regulars = [each["name"] for each in game.api.get("/players")["items"]]
    for number, name in enumerate(regulars, 1):
        host.taps(OUT, *["Someone with no name"] * (number > 1))
        assert f"{name} rebought" in host.taps(REBUY, f"Player {number} Out", name).text
    host.taps(OUT, "Someone with no name")
    assert [each["name"] for each in game.entries if each["place"]] == ["Player 4"]
    assert balances(game) == dict.fromkeys(regulars, -4000) | {"Player 4": -2000, "Player 5": -2000}


def test_a_count_refuses_to_choose_between_players_whose_tabs_differ(home, director):
    game = home(4, on_tab=True)
    first = game.do("head-count/bust")["finishes"][0]["id"]
    game.do("rebuys", entry_id=first)
    assert "say who it is" in game.refused("head-count/bust")
    assert texts(Host(director, game).taps(OUT)) == [
        "Someone else with no name",
        "Player 1 One rebuy · owes $40",
    ]
    assert game.do("head-count/bust", someone_else=True)["finishes"][0]["name"] == "Player 2"


def test_undoing_a_rebuy_takes_back_the_name_that_came_with_it(home):
    game = home(3, on_tab=True)
    out = game.do("head-count/bust")["finishes"][0]["id"]
    before = game.entries, balances(game)
    game.undo(game.do("head-count/rebuy", entry_id=out, name="Cleo"))
    assert (game.entries, balances(game)) == before
    game.do("head-count/rebuy", entry_id=out, name="Dev")
    assert "back in already" in game.refused("head-count/rebuy", entry_id=out)
    assert "on the list already" in game.refused("head-count/rebuy", name="dev")
    game.do("head-count/rebuy", name="Cleo")
    assert balances(game) == {"Dev": -4000, "Cleo": -4000, "Player 3": -2000}


def test_a_re_entry_on_a_tab_joins_the_tab_of_its_player(home, director):
    game = home(3, on_tab=True, max_reentries=None)
    host = Host(director, game)
    host.taps(ENTRY)
    host.taps(OUT)
    host.taps(ENTRY, "A new player")
    assert "What is their name?" in host.taps(ENTRY, "Player 1 Out").text
    game.do("head-count/entries", entry_id=game.entries[0]["id"], name="Cleo")
    assert balances(game) == {"Cleo": -4000} | {f"Player {n}": -2000 for n in (2, 3, 4, 5)}
    game.refused("head-count/entries", 422, name="Dev")


def test_with_cash_up_front_nothing_asks_for_a_name_and_no_rebuy_is_pinned_on_anyone(
    home, director
):
    game = home(4, max_rebuys=1)
    host = Host(director, game)
    host.taps(REBUY)
    for _person in range(3):
        host.taps(OUT)
        host.taps(REBUY, "Player 1 Out")
    state, sheet = game.state, director.get(f"/t/{game.slug}/settle-up").context["plan"]
    assert (state["rebuys"], state["players_left"], state["prize_pool_minor"]) == (4, 4, 16_000)
    assert [each.spent_minor for each in sheet.results] == [2000] * 4
    assert sheet.counted_rebuys_minor == 8000
    assert "rebuy limit" in game.refused("head-count/rebuy")


def test_unregistering_one_too_many_refunds_a_buy_in_and_leaves_the_rebuys(home, director):
    game = home(4)
    receipt = game.do("head-count/rebuy")["receipt"]
    left = game.do("entries/unregister", entry_id=game.ids[0])
    assert (left["refund_minor"], left["rebuys"], left["prize_pool_minor"]) == (2000, 1, 8000)
    assert left["chips_in_play"] == 40_000
    assert game.items("receipts")[receipt - 1]["entry_id"] is None
    for page in ("receipts", f"receipts/{receipt}"):
        assert "No name" in director.get(f"/t/{game.slug}/{page}").text
    assert game.api.send("GET", f"{game.path}/exports/receipts.csv").status_code == 200


def test_rebuy_lists_everyone_who_is_out_once(home, director):
    game = home(9, max_reentries=1)
    again = game.do("entries/re-enter", entry_id=game.ids[0])["id"]
    game.bust(again, *game.ids[:6])
    listed = [each for each in texts(Host(director, game).taps(REBUY)) if "Out at" in each]
    assert [each.split(" Out")[0] for each in listed] == [f"Player {n}" for n in range(7, 0, -1)]


def test_a_bounty_goes_to_a_winner_who_is_named_on_the_spot(home, director):
    game = home(5, bounty_minor=500)
    host = Host(director, game)
    assert "The winner’s name" in host.taps(OUT, "Someone with no name").text
    slip = game.do("head-count/bust", someone_else=True, winner_names=["Dev"])
    game.undo(slip)
    assert "Dev" not in names(game)
    game.do("head-count/bust", someone_else=True, winner_names=["Cleo"])
    host.taps(OUT, "Someone with no name", "Cleo")
    assert balances(game) == {"Cleo": 1000}
    cleo = game.entries[1]["id"]
    assert "The winner’s name" in host.taps(OUT, "Cleo").text
    assert "Nobody else" in game.refused("head-count/bust", entry_id=cleo, winner_names=list("ABC"))
    game.do("head-count/bust", entry_id=cleo, winner_names=["Dev", "Eli"])
    assert balances(game) == {"Cleo": 1000, "Dev": 250, "Eli": 250}


def test_a_rebuy_with_a_bounty_in_it_goes_on_one_head(home):
    game = home(3, bounty_minor=500, rebuy_bounty_minor=500)
    game.do("head-count/rebuy")
    assert sorted(each["bounty_minor"] for each in game.entries) == [500, 500, 1000]
    assert "say who it is" in game.refused("head-count/rebuy")


def say(phone, game, **choice):
    return in_the_room(game, phone).post(f"/t/{game.slug}/who", choice, follow=True)


def options(phone, game):
    page = in_the_room(game, phone).get(f"/t/{game.slug}/who?again").text
    return re.findall(r'type="radio" name="entry_id" value="(\w+)"[^>]*>\s*([^<]*?)\s*<', page)


def test_a_phone_is_asked_which_player_it_is_once_they_differ(home, time):
    game = home(4, on_tab=True, bounty_minor=500)
    out, winner, rebuyer, plain = game.ids
    game.bust(out, eliminated_by=[winner])
    game.do("rebuys", entry_id=rebuyer)
    assert "Say which one you are" in say(Client(), game, name="Ada").text
    assert options(Client(), game) == [
        ("in", "Still in, and none of these"),
        (str(winner), "One knockout · owes $20"),
        (str(rebuyer), "One rebuy · owes $50"),
        (str(out), "Out at 20:00 · 4th · owes $25"),
    ]
    say(Client(), game, name="Ada", entry_id="in")
    assert "Say which one you are" in say(Client(), game, name="Bram", entry_id="in").text
    assert "You finished 4th" in say(Client(), game, name="Cleo", entry_id=out).text
    assert "has a name now" in say(Client(), game, name="Dev", entry_id=out).text
    assert [game.entry(pk)["name"] for pk in (out, winner, rebuyer, plain)] == [
        *("Cleo", "Player 2", "Player 3", "Ada")
    ]


def test_picking_again_uses_up_no_second_entry(home):
    game, phone = home(3), Client()
    say(Client(), game, name="Bram")
    say(phone, game, name="Adda")
    assert "<h1>Ada</h1>" in say(phone, game, name="Ada").text
    assert names(game) == ["Player 1", "Ada", "Bram"]
    assert "on the list already" in say(phone, game, name="Bram").text
    assert names(game) == ["Player 1", "Ada", "Bram"]
    game.do("entries/free-name", entry_id=game.ids[2])
    assert "<h1>Bram</h1>" in say(phone, game, entry_id=game.ids[2]).text
    assert names(game) == ["Player 1", "Player 2", "Bram"]
    say(phone, game, name="Cleo")  # it only picked Bram, who keeps his name
    assert names(game) == ["Player 1", "Cleo", "Bram"]
    game.api.check(game.slug)


def test_a_phone_that_chose_the_wrong_player_gives_that_entry_back(home):
    game, phone = home(3), Client()
    out = game.do("head-count/bust")["finishes"][0]["id"]
    say(phone, game, name="Ada", entry_id=out)
    assert "You’re in" in say(phone, game, name="Ada", entry_id="in").text
    assert names(game) == ["Player 1", "Player 2", "Ada"]


def test_a_name_with_a_tab_stays_when_its_phone_is_lent_and_can_still_be_put_right(home):
    game, phone = home(3, on_tab=True), Client()
    say(phone, game, name="Adda")
    own = game.ids[2]
    game.do("rebuys", entry_id=own)
    assert (str(own), "Correct the name “Adda”") in options(phone, game)
    say(phone, game, name="Ada", entry_id=own)
    game.do("rebuys", entry_id=own)
    assert "Say which one you are" in say(phone, game, name="Bram").text
    say(phone, game, name="Bram", entry_id="in")
    assert balances(game) == {"Ada": -6000, "Bram": -2000, "Player 1": -2000}


def test_a_player_is_told_that_their_rebuy_was_turned_down(unchecked_night):
    game = unchecked_night(3, room_code=True, max_rebuys=None)
    game.do("clock/start")
    entry, browser = game.entries[0], Client()
    phone = Phone(game, entry)

    def is_told():
        return "turned down your rebuy" in browser.get(entry["link"], follow=True).text

    for move_on in (
        lambda: phone.post("report/withdraw"),
        lambda: game.do("rebuys", entry_id=phone.id),
    ):
        phone.post("report", what="rebuy")
        assert not is_told()
        game.do("reports/dismiss", entry_id=phone.id, what="rebuy")
        assert is_told()
        move_on()
        assert not is_told()
    phone.post("report", what="rebuy")
    game.do("reports/dismiss", entry_id=phone.id, what="rebuy")
    game.bust(phone.id)
    assert is_told()


def test_only_a_player_who_can_re_enter_is_invited_to(unchecked_night, director):
    game = unchecked_night(5, room_code=True, max_reentries=1, max_rebuys=None)
    game.do("clock/start")
    out, banned, twice = game.entries[:3]
    game.bust(out["id"])
    game.do(
        "penalties",
        entry_id=banned["id"],
        kind="disqualification",
        amount=10_000,
        reason="Collusion",
    )
    game.bust(game.do("entries/re-enter", entry_id=twice["id"])["id"])
    pages = [Client().get(each["link"], follow=True).text for each in (out, banned, twice)]
    assert ["to re-enter" in page for page in pages] == [True, False, False]
    assert "You were disqualified." in pages[1]
    assert "Rebuy for" not in pages[1]
    assert "disqualified" in Phone(game, banned).post("report", 409, what="rebuy")["detail"]
    at_the_desk = director.post(f"/t/{game.slug}/matches/desk", {"q": banned["name"]})
    assert "Disqualified" in at_the_desk.text
    assert texts(at_the_desk) == ["Overrule…", "Add and buy in"]
