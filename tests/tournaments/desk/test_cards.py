import pytest
from django.db import connection

from players import directory, member_cards
from tournaments.models import Player


@pytest.mark.parametrize(
    "code",
    [
        *("00123", "123", " 001 23 ", "0-01-23", "#123", "１２３", "]C000123", "*00123*"),
        *(";00123?", ";00123=2712101?", "%B00123^ASHBY/ADA^2712?", "%ADA ASHBY?;00123?"),
    ],
)
def test_a_number_is_the_same_however_a_card_gives_it(code):
    assert member_cards.key(code) == "123"


def test_letters_count_but_their_case_does_not():
    assert member_cards.key("*AB-77*") == member_cards.key("ab 77") != member_cards.key("77")
    assert [member_cards.key(code) for code in ("%B77?", "000", "--")] == ["b77", "0", ""]


def picked(page):
    return page.context["picked"] and page.context["picked"].player.name


def test_a_whole_number_beats_partial_ones_and_a_shared_one_is_offered(night, member, look_up):
    game = night()
    for n in range(8):
        member(f"Aaron {n}", f"00123{n}")
    member("Zed Quill", "00123")
    member("Bram Birch", "AB-77")
    member("Cleo Cole", "ab77")
    assert picked(look_up(game, "00123")) == "Zed Quill"
    assert picked(look_up(game, ";123?", scanned="true")) == "Zed Quill"
    shared = look_up(game, "*AB77*", scanned="true")
    assert (picked(shared), len(shared.context["customers"])) == (None, 2)
    assert "More than one player" in game.refused("entries", card="*AB77*")


def test_a_seat_is_not_taken_for_a_member_number(night, member, look_up):
    game = night()
    member("Zed Quill", "47")
    assert picked(look_up(game, "4-7")) is None


def test_a_card_sells_a_first_entry_and_never_a_re_entry(api, night, member, look_up):
    game, zed = night(2, max_reentries=None), member("Zed Quill", ";00123?")
    assert api.get("/players?card=123")["items"][0]["member_number"] == "00123"
    sold = game.do("entries", card="*123*")
    assert "still in" in game.refused("entries", card="*123*")
    assert picked(look_up(game, "00123", scanned="true")) is None
    game.bust(sold["id"])
    assert "choose Re-enter" in game.refused("entries", card="00123")
    assert "choose Re-enter" in game.refused("entries", player_id=zed, first_entry=True)
    page = look_up(game, "00123")
    assert (picked(page), "Re-enter" in page.text) == (None, True)
    assert "No player has" in game.refused("entries", 404, card="999")


def test_an_unknown_card_is_offered_for_attaching_and_never_as_a_name(night, look_up):
    game = night()
    for code in ("0012345", "X0012345", "*AB77*", ";555?", "AB-77"):
        page = look_up(game, code).text
        assert ("is not known" in page, "Add and buy in" in page) == (True, False), code
    assert "Add and buy in" not in look_up(game, "VIPCARD", scanned="true").text
    assert "Add and buy in" in look_up(game, "Guest 12").text
    assert look_up(game, "\0" + "9" * 5000, scanned="true", card="\0").status_code == 200


def test_a_card_is_attached_to_one_player_or_makes_a_new_one(night, member, browser_of):
    game, zed, ada = night(), member("Zed Quill"), member("Ada Ashby", "1")
    desk = browser_of("cashier", scope=game.slug)

    def give(**form):
        return desk.post(f"/t/{game.slug}/desk/card", form).status_code

    assert give(card=";0077?", player_id=zed) == give(card="88", name="New Face") == 200
    assert give(card="77", name="Somebody Else") == 409
    assert give(card="9" * 41, name="Somebody Else") == give(card="9", player_id="x") == 422
    assert give(card="99", player_id=ada) == 403  # who has a card, and has not entered here
    assert browser_of("floor").post(f"/t/{game.slug}/desk/card").status_code == 403
    numbers = dict(Player.objects.values_list("name", "member_number"))
    assert numbers == {"Zed Quill": "0077", "Ada Ashby": "1", "New Face": "88"}


def test_a_slip_finds_its_player_and_sells_nothing_by_itself(night, look_up):
    earlier, game = night(1, draw=False), night()
    game.enter()
    for event, name in ((earlier, "Ada Ashby"), (game, "Player 1")):
        page = look_up(game, f"http://poker.test:8000{event.entries[0]['link']}", scanned="true")
        assert (name in page.text, page.context["picked"]) == (True, None)
    assert "nobody’s here" in look_up(game, f"http://poker.test/p/{'x' * 22}").text


def test_a_called_alternate_s_card_buys_them_in(night, member, look_up):
    game = night(2, max_players=2)
    game.do("alternates", player_id=member("Zed Quill", "123"))
    assert "Waiting for a seat" in look_up(game, "123", scanned="true").text
    game.bust(game.ids[0])
    assert picked(look_up(game, "123", scanned="true")) == "Zed Quill"


def test_a_card_is_looked_up_by_an_index(db):
    if connection.vendor == "postgresql":  # which would rather read a table this small
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "player_member_key" in directory.holders("123").order_by().explain()


def test_enter_busts_on_a_whole_member_number_and_never_on_part_of_one(night, member, director):
    game = night()
    game.enter(player_id=member("Bo Two", "1012"))

    def picked(typed):
        return director.get(f"/t/{game.slug}/matches/bust", {"q": typed}).context["picked"]

    assert picked("101") is None
    assert picked("1012").name == picked("bo").name == "Bo Two"
