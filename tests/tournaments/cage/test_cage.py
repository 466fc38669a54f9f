"""Paying out, counting the drawers, finalising the books and exporting them."""

import csv
import io

import openpyxl
import pytest
from django.db.migrations.loader import MigrationLoader
from django.db.models.signals import post_init

from tests.support.api import Api
from tournaments.models import Entry, LedgerRow

FINAL = "The books are final. A director can undo that first."


@pytest.fixture
def finished(night, time):
    """Ada has won $200 and Bram $100. The director's drawer holds the $300."""
    game = night(3, draw=False)
    ada, bram, cleo = game.ids
    game.do("payouts", mode="amounts", amounts_minor=[20_000, 10_000])
    game.do("registration/close")
    return game, ada, bram, game.bust(cleo, bram)


def drawers(game):
    return [
        (each["name"], each["method"], each["expected_minor"], each["counted_minor"])
        for each in game.get("cage")["drawers"]
    ]


def totals(game):
    cage = game.get("cage")
    return cage["till_minor"], cage["owed_minor"], cage["owing_minor"]


def download(game, name):
    return game.api.send("GET", f"{game.path}/exports/{name}").content


def test_a_prize_is_paid_in_parts_and_a_corrected_place_shows_the_overpayment(finished):
    game, ada, bram, _bust = finished
    assert totals(game) == (30_000, 30_000, 0)
    assert "owed only $200" in game.refused("cage/pay", entry_id=ada, amount_minor=20_001)
    assert "above zero" in game.refused("cage/pay", 422, entry_id=ada, amount_minor=0)
    part = game.do("cage/pay", entry_id=ada, amount_minor=5000, method="transfer")
    assert (part["message"], part["receipt"]) == ("Ada Ashby was paid $50 (transfer).", 4)
    assert game.do("cage/pay", entry_id=ada)["amount_minor"] == 15_000
    assert game.refused("cage/pay", entry_id=ada) == "Ada Ashby is owed nothing."
    game.undo(part)
    game.do("cage/pay", entry_id=bram)
    assert totals(game) == (5000, 5000, 0)

    game.do("busts/reorder", entry_id=bram, place=3)
    assert [(s["name"], s["place"], s["balance_minor"]) for s in game.items("cage/accounts")] == [
        ("Ada Ashby", 1, 5000),
        ("Cleo Ashby", 2, 10_000),
        ("Bram Ashby", 3, -10_000),
    ]
    game.do("cage/take", entry_id=bram)
    assert totals(game) == (15_000, 15_000, 0)


def test_each_cashier_closes_out_their_own_drawer_by_method(finished):
    game, ada, bram, _bust = finished
    desk = game.by(Api.by_link("cashier"))
    assert "No money has gone" in desk.refused("cage/count", counted_minor={"cash": 0})
    desk.do("cage/float", amount_minor=15_000)
    desk.do("cage/pay", entry_id=bram)
    desk.do("cage/pay", entry_id=ada, method="transfer")
    assert "only $50 in cash" in desk.refused("cage/float", amount_minor=5001, out=True)
    out = desk.do("cage/float", amount_minor=2000, out=True)
    counted = desk.do("cage/count", counted_minor={"cash": 2900, "transfer": 20_000})
    assert counted["message"] == "A drawer was counted: cash $1 short, transfer balanced."
    assert drawers(game) == [
        ("Cashier", "cash", 3000, 2900),
        ("Cashier", "transfer", -20_000, -20_000),
        ("Director", "cash", 30_000, None),
    ]
    theirs, _transfers, directors = (each["cashier"] for each in game.get("cage")["drawers"])
    desk.refused("cage/count", 403, cashier=directors, counted_minor={"cash": 30_000})
    game.do("cage/count", counted_minor={"cash": 30_000})

    game.undo(out)  # it goes back into the drawer that it came from
    assert game.refused("cage/finalise").startswith("Cashier’s drawer has not been counted")
    game.undo(game.do("cage/count", cashier=theirs, counted_minor={"cash": 4000}))
    assert drawers(game)[0] == ("Cashier", "cash", 5000, None)
    game.do("cage/count", cashier=theirs, counted_minor={"cash": 5000})
    desk.refused("cage/finalise", 403)
    assert game.do("cage/finalise")["message"] == "The books are final, and the till is balanced."


def test_emptying_a_drawer_does_not_hide_what_its_count_found(finished):
    game, *_rest = finished
    game.do("cage/count", counted_minor={"cash": 29_000})
    game.do("cage/float", amount_minor=30_000, out=True)
    assert "has not been counted since" in game.refused("cage/finalise")


def counts(game):
    rows = csv.reader(io.StringIO(download(game, "counts.csv").decode("utf-8-sig")))
    return [row[2:] for row in rows][1:]


def test_a_count_stays_on_the_page_and_in_the_export_once_the_drawer_is_used(night, director):
    game = night(3, draw=False)
    game.do("cage/count", counted_minor={"cash": 28_000})
    game.enter("Dov")
    page = director.get(f"/t/{game.slug}/cage").text
    for said in ("$280 of $300", "$20 short", "$100 taken since", "should find <b>$380</b>"):
        assert said in page
    assert game.get("cage")["drawers"][0]["since_minor"] == 10_000
    game.do("cage/count", counted_minor={"cash": 38_000})
    assert counts(game) == [
        ["Cash", "300.00", "300.00", "280.00", "-20.00", "Director", ""],
        ["Cash", "100.00", "400.00", "380.00", "-20.00", "Director", ""],
    ]
    game.do("registration/close")
    game.bust(*game.ids[1:])
    assert "the till is $20 short." in game.do("cage/finalise", reason="Change")["message"]


def test_a_closed_drawer_starts_from_nothing_and_its_shortage_is_signed_off(night, director):
    game = night(2, draw=False)
    game.enter("Cleo", method="card")
    counted = game.do("cage/count", counted_minor={"cash": 18_000})
    assert game.refused("cage/close") == "Count everything in that drawer first."
    game.do("cage/count", counted_minor={"card": 10_000})
    own = game.get("cage")["drawers"][0]["cashier"]
    game.by(Api.by_link("cashier")).refused("cage/close", 403, cashier=own)
    before = drawers(game)
    game.undo(game.do("cage/close"))
    assert (drawers(game), totals(game)[0]) == (before, 30_000)

    assert game.do("cage/close")["message"] == (
        "A drawer was closed: cash $20 short, card balanced. The house took its $180 in cash."
    )
    assert game.refused("cage/close") == "That drawer is closed already."
    assert "later step" in game.cannot_undo(counted)
    game.enter("Dov")
    assert drawers(game) == [("Director", "cash", 10_000, None), ("Director", "card", 0, None)]
    assert "$20 short" in director.get(f"/t/{game.slug}/cage").text

    game.do("registration/close")
    game.bust(*game.ids[1:])
    game.do("cage/count", counted_minor={"cash": 10_000})
    assert "cash is $20 short" in game.refused("cage/finalise", 422)
    assert "the till is $20 short." in game.do("cage/finalise", reason="Change")["message"]
    assert (totals(game)[0], game.refused("cage/close")) == (10_000, FINAL)
    assert sorted(counts(game)) == [
        ["Card", "100.00", "100.00", "100.00", "0.00", "Director", "Closed"],
        ["Cash", "100.00", "100.00", "100.00", "0.00", "Director", ""],
        ["Cash", "200.00", "200.00", "180.00", "-20.00", "Director", "Closed"],
    ]


def test_a_drawer_that_paid_out_by_transfer_closes_and_needs_no_further_count(finished):
    game, ada, *_rest = finished
    game.do("cage/pay", entry_id=ada, method="transfer")
    game.do("cage/count", counted_minor={"cash": 30_000, "transfer": 20_000})
    game.do("cage/close")
    assert [expected for _name, _method, expected, _counted in drawers(game)] == [0, 0]
    assert "the till is balanced" in game.do("cage/finalise")["message"]


def test_a_shortage_is_signed_off_and_an_unclaimed_prize_stays_owed(finished):
    game, ada, bram, bust = finished
    paid = game.do("cage/pay", entry_id=ada)
    count = game.do("cage/count", counted_minor={"cash": 9750})
    asked = game.refused("cage/finalise", 422)
    assert asked == "Director’s cash is $2.50 short. Give a reason to sign that off."
    final = game.do("cage/finalise", reason="Wrong change")
    assert (
        final["message"] == "The books are final, and the till is $2.50 short. $100 is still owed."
    )
    assert (final["finalised"], totals(game)) == (True, (9750, 10_000, 0))

    assert game.cannot_undo(paid) == game.cannot_undo(bust) == FINAL
    assert "later step" in game.cannot_undo(count)
    for action, body in [
        ("busts/reorder", {"entry_id": bram, "place": 3}),
        ("settings", {"added_minor": 100}),
        ("payouts", {"mode": "automatic"}),
        ("registration/reopen", {}),
        ("cage/count", {"counted_minor": {"cash": 10_000}}),
    ]:
        assert game.refused(action, **body) == FINAL
    late = game.do("cage/pay", entry_id=bram, method="transfer")
    assert (totals(game), drawers(game)) == ((-250, 0, 0), [("Director", "cash", 10_000, 9750)])
    game.undo(late)

    game.by(Api.by_link("cashier")).cannot_undo(final, 403)
    assert (game.undo(final)["finalised"], totals(game)) == (False, (10_000, 10_000, 0))
    game.do("cage/count", counted_minor={"cash": 10_100})
    assert "is $1 over" in game.do("cage/finalise", reason="Found under the tray")["message"]
    posted = {"till": -10_100, "pool": 0, "player": 10_000, "house": 100}
    assert game.get("ledger")["balances_minor"] == posted


def test_finalising_waits_for_a_winner_and_says_what_players_still_owe(night):
    game = night()
    _ada, bram = (game.enter(name, method="later")["id"] for name in ("Ada", "Bram"))
    assert game.refused("cage/finalise") == "The tournament has not finished."
    game.do("registration/close")
    game.bust(bram)
    assert game.do("cage/finalise")["message"].endswith(
        "$100 is still owed. Players still owe $100."
    )
    game.do("cage/take", entry_id=bram)
    assert totals(game) == (10_000, 10_000, 0)


def test_the_floor_and_another_event_s_cashier_stay_out_of_the_cage(night):
    game = night(2, draw=False)
    one = {"entry_id": game.ids[0]}
    bodies = {"pay": one, "take": one, "float": {"amount_minor": 1}, "count": {"counted_minor": {}}}
    for api in (Api.by_link("floor"), Api.by_link("cashier", scope="another")):
        for read in ("cage", "cage/accounts", "receipts", "exports/books.xlsx"):
            assert api.get(f"{game.path}/{read}", 403)["detail"]
        for action, body in bodies.items():
            assert api.post(f"{game.path}/cage/{action}", body, 403)["detail"]


def test_exports_keep_a_name_as_text_and_an_amount_as_a_number(night, time):
    game = night(buy_in_minor=1250, time_zone="Asia/Tokyo")
    winner, other = (game.enter(name)["id"] for name in ("=1+1", "Zoë\uffff"))
    game.do("registration/close")
    game.bust(other)
    game.do("cage/pay", entry_id=winner, amount_minor=2000)

    book = openpyxl.load_workbook(io.BytesIO(download(game, "books.xlsx")))
    assert book.sheetnames == [
        "Accounts",
        "Results",
        "Receipts",
        "Ledger",
        "Drawers",
        "Counts",
        "Press",
    ]
    sheets = {}
    for sheet in book:
        text = download(game, f"{sheet.title.lower()}.csv").decode("utf-8-sig")
        sheets[sheet.title] = rows = list(csv.reader(io.StringIO(text)))
        named = [cell.data_type for row in sheet for cell in row if cell.value == "=1+1"]
        assert named == ["s"] * sum(row.count("'=1+1") for row in rows)
    assert sheets["Accounts"][1] == ["1", "'=1+1", "25.00", "0.00", "5.00", "0.00", ""]
    assert sheets["Receipts"][3][:5] == ["3", "2026-03-07 05:00:00", "'=1+1", "Prize", "-20.00"]
    assert sheets["Drawers"][1] == ["Director", "Cash", "5.00"]
    assert [cell.value for cell in book["Receipts"]["E"]] == ["Taken", 12.5, 12.5, -20]
    assert "books.xlsx" in game.api.get(f"{game.path}/exports/books.pdf", 404)["detail"]


@pytest.mark.slow
def test_an_upgrade_puts_earlier_sales_in_the_drawer_of_whoever_made_them(night):
    game = night(2, draw=False)
    desk = game.by(Api.by_link("cashier"))
    desk.enter("Cleo")
    game.undo(desk.enter("Dov"), their_drawer=True)  # as every undo then did
    rows = game.items("ledger")
    LedgerRow.objects.update(method="", cashier="")  # as the step before leaves them

    loader, step = MigrationLoader(None), ("tournaments", "0005_drawers_of_earlier_sales")
    (operation,) = loader.get_migration(*step).operations
    operation.code(loader.project_state(step).apps, None)
    assert drawers(game) == [("Cashier", "cash", 10_000, None), ("Director", "cash", 20_000, None)]
    assert game.items("ledger") == rows


def test_an_over_that_cancels_a_short_is_not_logged_as_simply_balanced(night):
    game = night(1, draw=False)
    game.enter("Zed Quill", method="card")
    game.do("registration/close")
    game.bust(game.ids[0])
    game.do("cage/count", counted_minor={"cash": 20_000, "card": 0})
    answer = game.do("cage/finalise", reason="Cash was rung up as a card")
    assert "balanced. That is the sum of 2 counts that were off." in answer["message"]


def test_the_cage_loads_only_the_entries_that_it_shows(unchecked_night, director):
    game, loaded = unchecked_night(), []
    roster = "\n".join(["name", *(f"Guest {n}" for n in range(119)), "Søren O’Hare"])
    game.api.post(f"{game.path}/entries/import?method=later", roster.encode())

    def count(instance, **_rest):
        loaded.append(instance)

    post_init.connect(count, sender=Entry)
    try:
        last = director.get(f"/t/{game.slug}/cage?page=3").context
        found = director.get(f"/t/{game.slug}/cage?q=oren").context["page"]
    finally:
        post_init.disconnect(count, sender=Entry)
    assert (len(last["page"]), last["owing"], len(loaded)) == (20, 1_200_000, 22)
    assert [each.entry.name for each in found] == ["Søren O’Hare"]
