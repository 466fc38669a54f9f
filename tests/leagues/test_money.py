"""A night's money, in formulas and as a player's profit."""

from django.test import Client

from tests.leagues import Season

TERMS = {"fee_minor": 1000, "max_rebuys": None, "add_on_chips": 5000, "add_on_minor": 2500}


def play(season, **terms):
    """Ada busts Bram twice, and takes an add-on. The buy-in is $100."""
    game = season.open("Ada Bram Cleo", **TERMS, **terms)
    ada, bram, _cleo = game.ids_of("Ada Bram Cleo")
    game.do("clock/start")
    game.out("Bram", by="Ada")
    game.do("rebuys", entry_id=bram)
    game.do("add-ons", entry_id=ada)
    game.undo(game.do("add-ons", entry_id=bram))
    game.do("registration/close")
    game.out("Cleo", by="Ada Bram")
    game.out("Bram", by="Ada")
    return game


def test_a_formula_can_use_what_was_bought_and_won(api):
    season = Season.create(api)
    play(season)
    for formula, points in {
        "hits": (3, 1),
        "knockouts": (1.5, 0.5),
        "rebuys + 10 * add_ons": (10, 1),
        "total_rebuys + 10 * total_add_ons": (11, 11),
        "paid": (135, 210),
        "prize": (425, 0),
        "collected - pool": (30, 30),
        "buy_in_money + rebuy_money / 1000 - add_on_money": (305.1, 305.1),
    }.items():
        season.do(formula=formula)
        assert (season.points["Ada"], season.points["Bram"]) == points, formula


def test_a_player_sees_their_profit_only_by_their_pass(api):
    season, phone = Season.create(api), Client()
    play(season)
    ada, bram = (f"/players/{season.line(name)['player_id']}" for name in ("Ada", "Bram"))
    assert "$" not in phone.get(ada).text
    phone.get(api.post(f"{ada}/pass")["link"])
    assert ("$290" in phone.get(ada).text, "$" in phone.get(bram).text) == (True, False)
    page = phone.get("/me").text
    assert ("$290" in page, "1st" in page, f"/seasons/{season.id}/" in page) == (True, True, True)
