"""What a cashier sees of their own sales."""

import re

from tests.tournaments.desk.test_cards import picked


def test_a_whole_name_picks_a_re_entry_and_its_receipt_says_so(night, look_up, director):
    game = night(3, max_reentries=None)
    ada = game.ids[0]
    game.bust(ada)
    assert picked(look_up(game, "Ada Ashby")) == "Ada Ashby"
    again = game.do("entries/re-enter", entry_id=ada)["receipt"]
    for number, said in ((1, "Buy-in"), (again, "Re-entry")):
        assert f"<dt>{said}</dt>" in director.get(f"/t/{game.slug}/receipts/{number}").text


def test_the_desk_shows_the_cashier_s_own_drawer(night, browser_of):
    game, cashier = night(3), browser_of("cashier")
    for name, method in (("Dov", "cash"), ("Esme", "cash"), ("Finn", "card")):
        cashier.post(f"/t/{game.slug}/do/entries", {"name": name, "method": method})
    page = cashier.get(f"/t/{game.slug}/desk").text
    assert re.search(r"In your drawer</dt>\s*<dd>\$300<", page)
    assert ("Cash $200" in page, "Card $100" in page) == (True, True)
