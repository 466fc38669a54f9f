"""Wherever the ledger is shown, From and To are the way that the money went."""

import csv
import io

import pytest


@pytest.fixture
def game(night):
    game = night(fee_minor=1500, seat_minor=15_000)
    winner, loser = (game.enter(name)["id"] for name in ("Ada Ashby", "Bram Birch"))
    game.do("cage/float", amount_minor=5000)
    game.undo(game.enter("Cleo Corvo", method="card"))
    game.do("registration/close")
    game.bust(loser)
    game.do("cage/pay", entry_id=winner)
    game.do("cage/pay", entry_id=loser)
    return game


def test_the_api_says_where_the_money_went_beside_the_claim(game):
    rows = game.items("ledger")
    assert (rows[0]["source"], rows[0]["target"]) == ("till", "player")
    routes = [(row["from_account"], row["to_account"], row["amount_minor"]) for row in rows]
    assert routes[:3] == [
        ("player", "till", 11_500),
        ("player", "pool", 10_000),
        ("player", "fees", 1500),
    ]
    assert ("house", "till", 5000) in routes
    assert ("till", "player", 11_500) in routes  # the sale that was undone
    assert routes[-2:] == [("tickets", "player", 15_000), ("till", "player", 5000)]


def test_the_page_agrees(game, director):
    page = director.get(f"/t/{game.slug}/ledger").text
    assert page.index("Paid out · Cash") < page.index("Tickets → Player") < page.index("Taken")


def test_the_export_s_till_adds_up_to_the_cash_in_it(game):
    text = game.api.send("GET", f"{game.path}/exports/ledger.csv").getvalue().decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert (rows[0]["From"], rows[0]["To"], rows[0]["Amount"]) == ("Player", "Till", "115.00")
    till = sum(float(r["Amount"]) * ((r["To"] == "Till") - (r["From"] == "Till")) for r in rows)
    assert till * 100 == game.get("cage")["till_minor"] == 23_000
