"""What the desk sells, where each price goes, and what is handed back."""

from tests.support.api import Api, level, pause

EARLY = {"name": "Early bird", "pool_minor": 9000, "fee_minor": 500, "before_start": True}
TIP = {"name": "Staff add-on", "sale": "extra", "staff_minor": 1000, "chips": 2500}
REBUY_PERIOD = [level(100, ends_rebuys=True), pause(), level(200)]


def held(game):
    """The accounts that are not at zero. The till's sign is turned."""
    return {name: minor for name, minor in game.get("ledger")["balances_minor"].items() if minor}


def drawers(game):
    return {each["method"]: each["expected_minor"] for each in game.get("cage")["drawers"]}


def receipts(game):
    return [(r["number"], r["method"], r["taken_minor"], r["void"]) for r in game.items("receipts")]


def balances(game):
    return {each["name"]: each["balance_minor"] for each in game.items("cage/accounts")}


def test_each_price_is_split_into_pool_bounty_fee_and_staff_share(night):
    game = night(fee_minor=1500, staff_minor=300, bounty_minor=2000, prices=[EARLY, TIP])
    assert game.enter("Ada")["message"] == "Ada entered for $138 in cash."
    assert held(game) == {"till": -13_800, "pool": 10_000, "head": 2000, "fees": 1500, "staff": 300}

    bram = game.enter("Bram", price="early BIRD", extras=["Staff add-on"] * 2, method="card")
    assert (bram["receipt"], bram["chips_in_play"], bram["prize_pool_minor"]) == (2, 22_500, 19_000)
    (receipt,) = game.get("receipts?q=bram")["items"]
    assert [tuple(line.values())[:4] for line in receipt["lines"]] == [
        ("buy_in", "Early bird", 9500, 10_000),
        ("extra", "Staff add-on", 1000, 2500),
    ]
    cage = game.get("cage")
    assert (cage["till_minor"], cage["fees_minor"], cage["staff_minor"]) == (24_300, 2000, 1300)
    assert drawers(game) == {"cash": 13_800, "card": 10_500}

    assert game.undo(bram)["refund_minor"] == 10_500
    assert game.enter("Cleo", method="transfer")["receipt"] == 3
    assert receipts(game) == [
        (1, "cash", 13_800, False),
        (2, "card", 10_500, True),
        (3, "transfer", 13_800, False),
    ]


def test_an_early_price_ends_at_the_start_and_an_extra_is_sold_once(night, time):
    game = night(2, draw=False, prices=[EARLY, TIP])
    tip = {"entry_id": game.ids[0], "price": "Staff add-on"}
    assert "There are: Early bird." in game.refused("entries", 422, price="Staff add-on")
    game.do("clock/start")
    assert "only before the start" in game.refused("entries", price="Early bird")
    late = game.enter(price="Early bird", overrule=True, reason="Was in the queue")
    assert late["prize_pool_minor"] == 29_000

    sold = game.do("extras", **tip)
    assert sold["message"] == "Ada Ashby took “Staff add-on”: 2,500 chips for $10."
    assert game.refused("extras", **tip) == "Ada Ashby has had “Staff add-on”."
    assert game.undo(sold)["chips_in_play"] == 30_000
    assert game.do("extras", **tip)["chips_in_play"] == 32_500


def test_a_double_rebuy_counts_twice_and_brings_a_player_back_in(night, time):
    terms = {"max_rebuys": 3, "rebuy_minor": 5000, "rebuy_chips": 8000, "fee_minor": 1000}
    game = night(3, levels=REBUY_PERIOD, **terms)
    ada, bram, _cleo = game.ids
    assert game.refused("rebuys", entry_id=ada, double=True) == "This event has no double rebuys."
    game.do("settings", double_rebuys=True)
    game.bust(ada)
    double = game.do("rebuys", entry_id=ada, double=True)
    assert double["message"] == "Ada Ashby took a double rebuy: 16,000 chips for $100."
    assert (double["players_left"], double["rebuys"], double["chips_in_play"]) == (3, 2, 46_000)
    assert held(game) == {"till": -43_000, "pool": 40_000, "fees": 3000}
    assert "rebuy limit of 3" in game.refused("rebuys", entry_id=ada, double=True)
    undone = game.undo(double)
    assert (undone["players_left"], undone["rebuys"], undone["refund_minor"]) == (2, 0, 10_000)

    game.do("clock/start")
    time.shift(600)
    assert game.refused("rebuys", entry_id=bram) == "The rebuy period is over."
    desk = game.by(Api.by_link("cashier"))
    desk.refused("rebuys", 403, entry_id=bram, overrule=True, reason="He asked nicely")


def test_a_tracked_stack_decides_a_rebuy_and_what_is_surrendered(night):
    game = night(3, max_rebuys=None, max_reentries=1, double_rebuys=True, rebuy_at_or_below=5000)
    ada, bram, cleo = game.ids
    stacks = {ada: 5000, bram: 5001, cleo: 19_999}
    game.do("tables/start-scoring", table=1, button=game.seats[ada][1], counts=stacks)
    assert "has 5,001 chips, and a rebuy needs 5,000" in game.refused("rebuys", entry_id=bram)
    assert "with no chips" in game.refused("rebuys", entry_id=ada, double=True)
    assert game.do("rebuys", entry_id=ada)["chips_in_play"] == 40_000
    again = game.do("entries/re-enter", entry_id=bram, surrendered=1)
    assert again["chips_in_play"] == 44_999
    assert game.undo(again)["chips_in_play"] == 40_000


def test_the_add_on_sheet_sells_to_everyone_ticked_or_to_nobody(night, time):
    terms = {"add_on_minor": 4000, "add_on_chips": 15_000, "add_ons_at_break": True}
    game = night(4, draw=False, levels=REBUY_PERIOD, **terms)
    ada, bram, cleo, dov = game.ids
    game.do("clock/start")
    assert game.refused("add-ons/many", entry_ids=[ada]) == "Add-ons are sold only during a break."
    game.bust(dov)
    time.shift(600)
    game.do("add-ons", entry_id=cleo, method="card")
    assert "Cleo Ashby has had the add-on" in game.refused("add-ons/many", entry_ids=[ada, cleo])
    assert "Dov Ashby is already out" in game.refused("add-ons/many", entry_ids=[ada, dov])
    sheet = game.do("add-ons/many", entry_ids=[ada, bram, ada])
    assert sheet["message"] == "Add-ons for $80: Ada Ashby and Bram Ashby."
    assert (sheet["add_ons"], sheet["chips_in_play"]) == (3, 85_000)
    assert receipts(game)[5:] == [(6, "cash", 4000, False), (7, "cash", 4000, False)]
    assert game.undo(sheet)["prize_pool_minor"] == 44_000

    game.do("settings", max_add_ons=2)
    game.do("add-ons", entry_id=cleo)
    assert game.refused("add-ons", entry_id=cleo) == "Cleo Ashby has had 2 add-ons."
    time.shift(300)
    assert game.refused("add-ons", entry_id=ada) == "Add-ons are no longer on sale."


def test_a_named_add_on_needs_no_usual_one(night):
    game = night(2, prices=[{"name": "Big", "sale": "add_on", "pool_minor": 700, "chips": 900}])
    ada = game.ids[0]
    assert game.refused("add-ons", entry_id=ada) == "This event has no add-on."
    sold = game.do("add-ons", entry_id=ada, price="Big")
    assert (sold["prize_pool_minor"], sold["chips_in_play"]) == (20_700, 20_900)


def test_a_surrendered_stack_leaves_play_and_its_bounty_follows_the_player(night):
    game = night(3, max_reentries=1, bounty_minor=2000)
    ada, bram, _cleo = game.ids
    assert "cannot have 30,001" in game.refused(
        "entries/re-enter", entry_id=ada, surrendered=30_001
    )
    game.refused("entries/re-enter", entry_id=ada, surrendered=1200, eliminated_by=[bram])
    again = game.do("entries/re-enter", entry_id=ada, surrendered=1200)
    assert "They surrendered 1,200 chips" in again["message"]
    assert (again["entries"], again["players_left"], again["chips_in_play"]) == (4, 3, 38_800)
    assert [entry["bounty_minor"] for entry in game.entries] == [0, 2000, 2000, 4000]
    undone = game.undo(again)
    assert (undone["entries"], undone["players_left"], undone["chips_in_play"]) == (3, 3, 30_000)
    assert [entry["bounty_minor"] for entry in game.entries] == [2000] * 3


def test_a_no_show_leaves_the_pool_and_is_owed_what_they_paid(night):
    game = night(4, fee_minor=1000)
    ada, bram, cleo, dov = game.ids
    esme = game.enter("Esme", method="later")["id"]
    game.bust(dov, eliminated_by=[bram])
    assert "has played" in game.refused("entries/no-show", entry_id=bram)
    assert "more than the 10,000" in game.refused(
        "entries/no-show", 422, entry_id=ada, chips=10_001
    )

    pulled = game.by(Api.by_link("floor")).do("entries/no-show", entry_id=ada, chips=9400)
    assert pulled["message"].endswith("$110 is credited to them.")
    assert (pulled["prize_pool_minor"], pulled["chips_in_play"]) == (40_000, 40_600)
    assert balances(game) == {"Ada Ashby": 11_000, "Esme": -11_000}
    unpaid = game.do("entries/no-show", entry_id=esme)
    assert unpaid["message"] == "Esme did not show, and their stack was pulled."
    assert game.do("cage/pay", entry_id=ada)["amount_minor"] == 11_000
    assert game.undo(pulled)["chips_in_play"] == 40_000
    assert balances(game) == {"Ada Ashby": -11_000}

    game.do("penalties", entry_id=cleo, kind="chips", amount=1000, reason="Late")
    assert game.do("entries/no-show", entry_id=cleo)["chips_in_play"] == 30_000


def test_a_freeroll_moves_no_money_until_somebody_rebuys(night):
    game = night(3, draw=False, buy_in_minor=0, added_minor=5000, max_rebuys=1, rebuy_minor=500)
    assert "not yet paid" not in game.enter("Dov", method="later")["message"]
    assert (held(game), game.state["top_prizes_minor"]) == ({}, [5000])
    assert game.do("entries/unregister", entry_id=game.ids[3])["refund_minor"] == 0
    assert game.do("rebuys", entry_id=game.ids[0])["top_prizes_minor"] == [5500]


def test_an_entry_that_is_not_yet_paid_is_in_the_pool_and_owing(night):
    game = night(max_rebuys=1)
    game.api.post(f"{game.path}/entries/import?method=later", b"name\nAda\nBram", 201)
    ada, bram = game.ids
    assert game.do("rebuys", entry_id=ada, method="later")["message"].endswith("not paid yet.")
    assert held(game) == {"pool": 30_000, "player": -30_000}
    assert game.refused("cage/take", entry_id=ada, amount_minor=20_001) == "Ada owes only $200."
    part = game.do("cage/take", entry_id=ada, amount_minor=5000, method="card")
    assert part["message"] == "Ada paid $50 (card)."
    assert game.do("cage/take", entry_id=ada)["amount_minor"] == 15_000
    assert game.refused("cage/take", entry_id=ada) == "Ada owes nothing."
    game.undo(part)
    assert balances(game) == {"Ada": -5000, "Bram": -10_000}
    assert game.do("entries/unregister", entry_id=bram)["refund_minor"] == 0
    assert (game.get("cage")["owing_minor"], drawers(game)) == (5000, {"cash": 15_000, "card": 0})


def test_a_refund_goes_back_as_it_was_paid_with_a_receipt(night):
    game = night(1, draw=False, fee_minor=1000, max_rebuys=2, rebuy_minor=3000)
    bram = game.enter("Bram", method="card")["id"]
    game.do("rebuys", entry_id=bram)
    game.do("rebuys", entry_id=bram, method="later")
    game.do("settings", buy_in_minor=99_900)
    refund = game.do("entries/unregister", entry_id=bram)
    assert (
        refund["message"]
        == "Bram unregistered, with a refund of $110 to their card and $30 in cash."
    )
    assert held(game) == {"till": -11_000, "pool": 10_000, "fees": 1000}
    assert receipts(game)[4:] == [(5, "card", -11_000, False), (6, "cash", -3000, False)]
    game.undo(refund)
    assert (drawers(game), balances(game)) == ({"cash": 14_000, "card": 11_000}, {"Bram": -3000})


def test_a_refund_of_a_ticket_and_a_card_gives_back_each(night):
    satellite = night(2, draw=False, buy_in_minor=3000, seat_minor=6000)
    winner, loser = satellite.ids
    satellite.do("registration/close")
    satellite.bust(loser)
    code = satellite.do("cage/pay", entry_id=winner)["ticket"]
    game = night()
    entry = game.enter(ticket=code, method="card")["id"]
    assert game.do("entries/unregister", entry_id=entry)["refund_minor"] == 4000
    handed = [(each["taken_minor"], each["ticket_minor"]) for each in game.items("receipts")]
    assert (handed, held(game)) == ([(4000, 6000), (-4000, -6000)], {})


def test_a_bad_amount_is_named_and_changes_nothing(night):
    game = night(2, draw=False)
    ada, version = game.ids[0], game.state["version"]
    for action, body, said in [
        ("settings", {"guarantee_minor": -1}, "guarantee_minor"),
        ("settings", {"staff_minor": 10.5}, "staff_minor"),
        ("settings", {"added_minor": 10**13}, "added_minor"),
        ("settings", {"league_percent": 101}, "league_percent"),
        ("settings", {"prices": [{"name": "Early", "fee_minor": -5}]}, "fee_minor"),
        ("settings", {"prices": [{"name": "Early"}, {"name": "EARLY"}]}, "a name of its own"),
        ("settings", {"prices": [{"name": "Early", "chips": 0}]}, "“Early” has no chips"),
        ("settings", {"prices": [{"name": "Early", "bounty_minor": 5}]}, "with a bounty"),
        ("settings", {"target": game.slug}, "another event"),
        ("entries", {"method": "cheque"}, "method"),
        ("cage/take", {"entry_id": ada, "method": "later"}, "method"),
        ("cage/pay", {"entry_id": ada, "amount_minor": -100}, "amount_minor"),
        ("cage/float", {"amount_minor": 0}, "amount_minor"),
        ("cage/float", {"amount_minor": True}, "a number is needed"),
        ("cage/count", {"counted_minor": {"cash": 0.5}}, "counted_minor"),
        ("cage/count", {"counted_minor": {}}, "Give what was counted"),
    ]:
        assert said in game.api.post(f"{game.path}/{action}", body, 422)["detail"]
    assert game.state["version"] == version
