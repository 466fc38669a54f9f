"""Who pays whom."""

from collections import Counter

from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from tournaments.rules.debts import Transfer, still_due, transfers

BALANCES = st.lists(st.integers(-12, 12).map(lambda tens: tens * 10), max_size=12).map(
    lambda amounts: dict(enumerate([-sum(amounts), *amounts]))
)


def after(balances, made):
    left = Counter(balances)
    for payer, payee, amount in made:
        left.update({payer: amount, payee: -amount})
    return left


@given(BALANCES)
def test_few_transfers_square_everyone(balances):
    sheet = transfers(balances)
    assert not any(after(balances, sheet).values())
    assert all(
        balances[payer] < 0 < balances[payee] and amount > 0 for payer, payee, amount in sheet
    )
    assert len(sheet) < max(1, sum(map(bool, balances.values())))


@given(BALANCES, st.randoms(use_true_random=False))
def test_a_tick_changes_nobody_elses_line(balances, rng):
    sheet = transfers(balances)
    made = rng.sample(sheet, rng.randint(0, len(sheet)))
    assert still_due(after(balances, made), made) == [each for each in sheet if each not in made]


def test_a_payment_that_was_not_on_the_sheet_draws_up_a_new_one():
    made = [Transfer(1, 3, 5)]
    left = after({1: -20, 2: -40, 3: 40, 4: 20}, made)
    assert not any(after(left, still_due(left, made)).values())


def finished(night, **terms):
    """Ada wins, and Dov comes last after a rebuy."""
    game = night(4, draw=False, buy_in_minor=2000, max_rebuys=1, **terms)
    game.do("payouts", mode="percentages", percentages=[70, 30])
    ada, bram, cleo, dov = game.ids
    game.do("rebuys", entry_id=dov)
    game.do("registration/close")
    assert game.items("settle-up") == []
    assert "once the tournament has finished" in game.refused(
        "settle-up", payer_id=dov, amount_minor=1
    )
    game.bust(dov, cleo, bram)
    return game, ada, dov


def lines(game):
    return [
        (each["payer"], each["payee"], each["amount_minor"]) for each in game.items("settle-up")
    ]


def pay(game, line):
    return game.do(
        "settle-up", **{name: line[name] for name in ("payer_id", "payee_id", "amount_minor")}
    )


def test_on_a_tab_the_losers_pay_the_winners_and_the_books_close(night):
    game, ada, dov = finished(night, on_tab=True)
    sheet = [
        ("Cleo Ashby", "Ada Ashby", 1000),
        ("Dov Ashby", "Ada Ashby", 4000),
        ("Cleo Ashby", "Bram Ashby", 1000),
    ]
    assert lines(game) == sheet
    own = Client().get(game.entry(dov)["link"], follow=True).text
    assert ("You pay <b>Ada Ashby</b>" in own, "Cleo" in own, "cage" in own.split("<main")[1]) == (
        True,
        False,
        False,
    )
    assert "owes only $40" in game.refused(
        "settle-up", payer_id=dov, payee_id=ada, amount_minor=5000
    )
    game.undo(pay(game, game.items("settle-up")[1]))
    for line in game.items("settle-up"):
        pay(game, line)
        assert lines(game) == sheet
    assert "owes only $0" in game.refused(
        "settle-up", payer_id=dov, payee_id=ada, amount_minor=4000
    )
    assert game.do("cage/finalise")["message"] == "The books are final, and the till is balanced."


def test_cash_that_was_paid_in_comes_out_of_the_kitty(unchecked_night, director):
    game, _ada, _dov = finished(unchecked_night, fee_minor=500)
    assert lines(game) == [(None, "Ada Ashby", 7000), (None, "Bram Ashby", 3000)]
    page = director.get(f"/t/{game.slug}/settle-up").text
    assert all(each in page for each in ("The kitty pays Ada Ashby $70", "+$45", "−$45"))
    for line in game.items("settle-up"):
        pay(game, line)
    assert game.get("cage")["till_minor"] == 2000  # the fees


def test_a_place_that_is_corrected_after_paying_is_paid_back(unchecked_night):
    game, _ada, dov = finished(unchecked_night, on_tab=True)
    for line in game.items("settle-up"):
        pay(game, line)
    game.do("busts/reorder", entry_id=dov, place=2)
    due = [each for each in game.items("settle-up") if not each["event_id"]]
    assert [(each["payer"], each["payee"], each["amount_minor"]) for each in due] == [
        ("Bram Ashby", "Dov Ashby", 3000)
    ]


def test_a_counted_rebuy_is_held_against_nobody(unchecked_night, director):
    game = unchecked_night(buy_in_minor=2000, max_rebuys=None)
    game.do("head-count/entries", count=2)
    game.undo(game.do("head-count/rebuy"))
    assert game.do("head-count/rebuy")["message"] == "One more rebuy: 10,000 chips for $20."
    sheet = director.get(f"/t/{game.slug}/settle-up").context["plan"]
    assert [each.spent_minor for each in sheet.results] == [2000, 2000]
    assert sheet.counted_rebuys_minor == 2000
