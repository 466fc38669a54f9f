"""A command that says what amount it showed is refused if that is no longer the amount."""

import pytest

from tests.access.markup import Markup
from tests.support.tables import seated_phones


def insists(game, action, amount, /, **body):
    """Refused at any other amount, which the refusal gives, and then done at this one."""
    version = game.state["version"]
    refusal = game.api.post(f"{game.path}/{action}", body | {"expected_minor": amount + 1}, 409)
    assert (refusal["amount_minor"], game.state["version"]) == (amount, version)
    return game.do(action, expected_minor=amount, **body)


def test_a_sale_comes_to_its_price_however_it_is_paid(night):
    extra = {"name": "Dealer chips", "sale": "extra", "staff_minor": 500, "chips": 1000}
    game = night(
        3, max_rebuys=3, rebuy_minor=4000, add_on_chips=500, add_on_minor=1500, prices=[extra]
    )
    first, second, third = game.ids
    insists(game, "entries", 10_500, name="Wren Tarn", extras=["Dealer chips"], method="later")
    insists(game, "rebuys", 4000, entry_id=first, method="card")
    insists(game, "extras", 500, entry_id=first, price="Dealer chips")
    sale = insists(game, "add-ons/many", 3000, entry_ids=[first, second])
    insists(game, f"events/{sale['event_id']}/undo", 3000)
    insists(game, "entries/unregister", 10_000, entry_id=third)


def test_the_cage_goes_by_the_balance_so_two_cashiers_cannot_both_book_one_part(night):
    game = night(2)
    game.do("payouts", mode="percentages", percentages=[100])
    game.do("registration/close")
    loser, winner = game.ids
    game.bust(loser)
    part = {"entry_id": winner, "amount_minor": 5000}
    insists(game, "cage/pay", 20_000, **part)
    assert "now $150, not $200" in game.refused("cage/pay", expected_minor=20_000, **part)
    game.do("cage/count", counted_minor={"cash": 15_000})
    insists(game, "cage/close", 15_000)
    insists(game, "cage/finalise", 15_000)


def test_a_line_of_the_settle_up_sheet_is_ticked_once(night):
    game = night(3, on_tab=True)
    game.do("payouts", mode="percentages", percentages=[100])
    game.do("registration/close")
    first, second, winner = game.ids
    game.bust(first, second)
    line = {"payer_id": first, "payee_id": winner, "amount_minor": 4000}
    insists(game, "settle-up", 10_000, **line)
    assert "now $60, not $100" in game.refused("settle-up", expected_minor=10_000, **line)


def test_a_player_s_own_rebuy_is_at_the_price_on_their_phone(night):
    game = night(2, dealt=True, max_rebuys=1)
    phone = seated_phones(game)[0]
    game.do("settings", rebuy_minor=12_000)
    assert phone.post("rebuy", 409, expected_minor=10_000)["amount_minor"] == 12_000
    assert phone.post("rebuy", expected_minor=12_000)["balance_minor"] == -12_000


def sent(browser, address, action):
    forms = Markup(browser.get(address).text).forms
    to, values = next((to, values) for _verb, to, values in forms if str(to).endswith(action))
    return lambda: browser.post(to, values)


@pytest.mark.parametrize(
    ("action", "term"),
    [("rebuys", "rebuy_minor"), ("add-ons", "add_on_minor"), ("re-enter", "buy_in_minor")],
)
def test_an_open_sheet_does_not_sell_at_a_new_price(night, director, action, term):
    game = night(3, max_rebuys=1, max_reentries=1, add_on_chips=500, add_on_minor=1500)
    send = sent(director, f"/t/{game.slug}/sheets/player/{game.ids[0]}", action)
    game.do("settings", **{term: 7700})
    assert "The amount is now $77" in send().text
    assert game.state["prize_pool_minor"] == 30_000


@pytest.mark.parametrize("action", ["unregister", "no-show"])
def test_an_open_sheet_does_not_refund_a_rebuy_that_it_did_not_show(night, director, action):
    game = night(3, max_rebuys=1)
    game.do("clock/start")
    address = f"/t/{game.slug}/sheets/player/{game.ids[0]}"
    send = sent(director, address, action)
    game.do("rebuys", entry_id=game.ids[0])
    assert "The amount is now $200, not $100" in send().text
    assert sent(director, address, action)().status_code == 200


def test_the_undo_sheet_sends_what_it_says_to_hand_back(night, director):
    game = night(2)
    sale = game.enter("Wren Tarn")
    address = f"/t/{game.slug}/sheets/undo/{sale['event_id']}"
    assert Markup(director.get(address).text).forms[0][2]["expected_minor"] == 10_000
    assert sent(director, address, "undo")().status_code == 200


def test_a_deal_is_not_proposed_from_prizes_that_have_changed(night, director):
    game = night(3)
    game.do("payouts", mode="percentages", percentages=[50, 30, 20])
    game.do("registration/close")
    game.do("counts", counts=dict(zip(game.ids, (15_000, 10_000, 5_000), strict=True)))
    quoted = {"method": "icm", "prizes_minor": [15_000, 9000, 6000]}
    game.do("payouts", mode="percentages", percentages=[70, 30])
    assert "prizes have changed" in game.refused("deals", **quoted)


def test_an_open_ticker_does_not_replace_lines_added_since(night, director):
    game = night()
    game.do("ticker", text="Raffle at nine")
    answer = director.post(f"/t/{game.slug}/do/ticker", {"text": "Bar open", "from_text": ""})
    assert "Someone else has changed tonight’s ticker" in answer.text
    game.do("ticker", text="Bar open", from_text="Raffle at nine")
