"""What goes into the pool, and how it is paid."""

from tests.support.api import Api

THREE_PLACES = {"mode": "percentages", "percentages": [50, 30, 20]}


def test_an_overlay_is_shown_and_shrinks_after_a_logged_reopening(night):
    game = night(11, draw=False, buy_in_minor=46_700, fee_minor=3300, guarantee_minor=3_000_000)
    closed = game.do("registration/close")
    assert (closed["prize_pool_minor"], closed["overlay_minor"]) == (3_000_000, 2_486_300)
    game.do("registration/reopen", reason="Closed by mistake")
    assert [each["reason"] for each in game.logged("registration_reopened")] == [
        "Closed by mistake"
    ]
    assert game.enter()["overlay_minor"] == 2_439_600
    met = game.do("settings", guarantee_minor=500_000)
    assert (met["prize_pool_minor"], met["overlay_minor"]) == (560_400, 0)


def test_the_house_and_the_league_have_their_parts_posted_at_the_end(night):
    terms = {"added_minor": 5000, "league_minor": 1000, "league_percent": 29}
    game = night(2, draw=False, buy_in_minor=5000, **terms)
    pool = {"collected": 10_000, "withheld": 3900, "added": 5000, "overlay": 0}
    assert (game.get("payouts")["pool"], game.state["prize_pool_minor"]) == (pool, 11_100)
    assert game.do("settings", league_minor=99_999)["prize_pool_minor"] == 5000
    game.do("settings", league_minor=1000, guarantee_minor=12_000)
    game.do("registration/close")
    game.bust(game.ids[0])
    game.do("cage/count", counted_minor={"cash": 10_000})
    assert game.do("cage/finalise")["top_prizes_minor"] == [12_000]
    assert game.get("payouts")["pool"] == pool | {"overlay": 900}
    posted = {"till": -10_000, "house": -5900, "league": 3900, "pool": 0, "player": 12_000}
    assert game.get("ledger")["balances_minor"] == posted


def test_a_share_of_the_field_or_a_house_table_decides_the_places(night):
    game = night(10, draw=False)
    half = game.do("payouts", mode="automatic", paid_percent=50)
    assert (half["message"], half["paid_places"]) == ("50% of the field is paid.", 5)
    assert min(half["top_prizes_minor"]) >= 10_000

    sheet = b"Place,2-10,11+\n1,70,50\n2,30,30\n3,,20\n"
    table = game.api.post("/calc/read-payouts", sheet)["table"]
    assert game.do("payouts", mode="table", table=table)["top_prizes_minor"] == [70_000, 30_000]
    assert game.enter()["top_prizes_minor"] == [55_000, 33_000, 22_000]
    game.do("payouts", mode="amounts", amounts_minor=[110_000])
    kept = game.do("payouts", mode="table")
    assert kept["top_prizes_minor"] == [55_000, 33_000, 22_000]
    assert game.undo(kept)["top_prizes_minor"] == [110_000]


def test_payouts_that_cannot_be_right_are_refused(night):
    game = night(3, draw=False)
    over = game.refused("payouts", mode="amounts", amounts_minor=[20_000, 10_001])
    assert over == "The prizes add up to $300.01, which is $0.01 more than the pool of $300."
    short = [{"least": 2, "shares": [60, 30]}]
    for body, said in [
        ({"mode": "amounts", "amounts_minor": [40_000, -10_000]}, "amounts_minor"),
        ({"mode": "automatic", "paid_percent": 0}, "paid_percent"),
        ({"mode": "table"}, "no columns"),
        ({"mode": "table", "table": short}, "add up to 90"),
        ({"mode": "automatic", "table": short}, "add up to 90"),
        ({"mode": "automatic", "goods": [{"place": 0, "name": "A hat"}]}, "place"),
    ]:
        assert said in game.refused("payouts", 422, **body)


def test_the_state_has_the_next_pay_jump_and_a_refund_is_not_the_money(night):
    game = night(7, draw=False)
    chosen = game.do("payouts", **THREE_PLACES, bubble_refund=True)
    assert chosen["message"] == "Payouts are 50%, 30% and 20%. The bubble gets the buy-in back."
    assert chosen["top_prizes_minor"] == [30_000, 18_000, 12_000, 10_000]
    assert chosen["pay_jump"] == {"players_left": 4, "prize_minor": 10_000}
    game.do("registration/close")
    ids, seen = game.ids, []
    for out in (ids[:3], ids[3:4], ids[4:6]):
        state = game.bust(*out)
        seen.append((state["bubble"], state["next_prize_minor"], state["pay_jump"]))
    assert seen == [
        (True, 10_000, {"players_left": 3, "prize_minor": 12_000}),
        (False, 12_000, {"players_left": 2, "prize_minor": 18_000}),
        (False, 0, None),
    ]
    assert game.entry(ids[3])["prize_minor"] == 10_000


def test_goods_are_owed_until_they_are_handed_over(night):
    game = night(3, draw=False)
    ada, bram, cleo = game.ids
    goods = [{"place": 2, "name": "A hat"}, {"place": 1, "name": "The cup"}]
    chosen = game.do("payouts", mode="automatic", goods=goods)
    assert chosen["message"].endswith("Other prizes: The cup and A hat.")
    game.do("registration/close")
    game.bust(cleo, bram)
    hat = game.do("cage/pay", entry_id=bram)
    assert hat["message"] == "Bram Ashby was handed their prize."
    assert game.refused("cage/pay", entry_id=bram) == "Bram Ashby is owed nothing."
    game.undo(hat)
    due = [(s["entry_id"], s["balance_minor"], s["goods"]) for s in game.items("cage/accounts")]
    assert due == [(ada, 30_000, ["The cup"]), (bram, 0, ["A hat"])]


def test_published_prizes_hold_until_the_pool_or_a_reason_changes_them(night):
    game = night(8, draw=False, guarantee_minor=90_000)
    late = {"overrule": True, "reason": "Was in the queue"}
    assert "may still grow" in game.refused("payouts/publish")
    game.do("registration/close")
    game.by(Api.by_link("cashier")).refused("payouts/publish", 403)
    published = game.do("payouts/publish")
    assert (published["prizes_published"], published["paid_places"]) == (True, 2)

    ninth = game.enter(**late)  # would make a third place, and adds nothing to the pool
    assert (ninth["top_prizes_minor"], ninth["also"]) == (published["top_prizes_minor"], [])
    assert game.enter(**late)["also"] == [
        "The published prizes changed: 2 places for $900 became 3 for $1,000."
    ]
    assert "Give a reason" in game.refused("payouts", 422, **THREE_PLACES)
    game.do("payouts", mode="percentages", percentages=[60, 40], reason="The room voted")
    assert game.logged("prizes_changed")[-1]["data"]["after"] == [60_000, 40_000]
    assert game.undo(published)["prizes_published"] is False
    assert game.enter(**late)["also"] == []


def test_a_last_prize_that_equals_the_buy_in_is_not_taken_for_the_bubble_s_refund(night):
    game = night(5, draw=False)
    game.do("payouts", mode="percentages", percentages=[50, 30, 20], bubble_refund=True)
    state = game.state
    assert (state["top_prizes_minor"], state["paid_places"]) == ([25_000, 15_000, 10_000], 3)


def test_the_api_takes_back_any_table_that_it_has_read(night):
    game = night(3)
    table = game.api.post("/calc/read-payouts", b"Place,2-9\n1,66.66666667%\n2,33.33333333%")[
        "table"
    ]
    assert game.do("payouts", mode="table", table=table)["top_prizes_minor"] == [20_000, 10_000]
