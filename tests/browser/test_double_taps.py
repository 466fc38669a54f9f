"""What a form showed is what it books, once."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, TABLET, press, toast
from tests.browser.network import intercept
from tests.browser.taps import double_click, tap_slowly
from tests.support import eventually
from tests.support.api import Night, level
from tests.support.tables import Dealer

# Taps the same spot again as soon as another button is there.
TAP_WHATEVER_COMES = """(button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  const purpose = (each) => each.textContent + each.getAttribute("hx-vals");
  const first = purpose(button);
  const looking = setInterval(() => {
    const there = document.elementFromPoint(x + width / 2, y + height / 2).closest("button");
    if (!there || purpose(there) === first) return;
    clearInterval(looking);
    there.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
    document.body.dataset.tapped = there.textContent;
  });
}"""


@pytest.fixture
def night(house):
    _server, api = house
    return lambda *players, **terms: Night.create(api, *players, levels=[level(100, 3600)], **terms)


def amounts(game, kind):
    return [event["data"]["amount_minor"] for event in game.logged(kind)]


def ready_to_deal(night):
    game = night(3)
    game.do("payouts", mode="percentages", percentages=[50, 30, 20])
    game.do("registration/close")
    game.do("counts", counts=dict(zip(game.ids, (15_000, 10_000, 5_000), strict=True)))
    return game


def test_a_part_payment_is_booked_without_the_rest(night, staff):
    game = night(2, buy_in_minor=62_650)
    game.do("payouts", mode="percentages", percentages=[100])
    game.do("registration/close")
    game.bust(game.ids[0])
    cage = staff(game, "cage", "cashier")
    press(cage, "Pay $1,253")
    cage.get_by_label("Amount, if only part").fill("253")
    double_click(cage, "Mark as paid")
    expect(cage.get_by_role("button", name="Pay $1,000")).to_be_visible()
    assert amounts(game, "player_paid") == [25_300]


def test_collecting_some_by_card_does_not_book_the_rest_as_cash(night, staff):
    game = night(2, buy_in_minor=22_000)
    game.enter("Wren Tarn", method="later")
    cage = staff(game, "cage", "cashier")
    press(cage, "Collect $220")
    cage.locator("#sheet").get_by_label("Paid by").select_option("card")
    cage.get_by_label("Amount, if only part").fill("20")
    double_click(cage, "Take the payment")
    expect(cage.get_by_role("button", name="Collect $200")).to_be_visible()
    assert amounts(game, "payment_taken") == [2000]


def test_a_bounty_won_since_the_sheet_opened_is_shown_before_it_is_paid(night, staff):
    game = night(4, bounty_minor=2500)
    winner, first, second, _other = game.ids
    game.bust(first, eliminated_by=[winner])
    cage = staff(game, "cage", "cashier", PHONE)
    press(cage, "Pay $25")
    cage.locator("#sheet").get_by_label("Paid by").select_option("transfer")
    game.bust(second, eliminated_by=[winner])
    press(cage, "Mark as paid")
    expect(toast(cage)).to_contain_text("The amount is now $50, not $25. Nothing was booked.")
    expect(cage.locator("#sheet tfoot")).to_contain_text("$50")
    assert amounts(game, "player_paid") == []
    press(cage, "Mark as paid")
    expect(cage.locator("#toasts")).to_contain_text("was paid $50 (transfer)")


def test_a_sale_at_a_price_that_has_changed_asks_first(night, staff):
    game = night(2)
    desk = staff(game, "desk", "cashier")
    desk.locator("#who").fill("Wren Tarn")
    expect(desk.get_by_role("button", name="Add and buy in")).to_be_visible()
    game.do("settings", buy_in_minor=12_000)
    desk.keyboard.press("Enter")
    expect(toast(desk)).to_contain_text("The amount is now $120, not $100.")
    assert game.state["entries"] == 2
    press(desk, "Go ahead at $120")
    expect(desk.locator("#slip")).to_contain_text("Wren Tarn")
    assert game.state["prize_pool_minor"] == 32_000

    desk.locator("#who").fill("Yves Quill")
    expect(desk.get_by_role("button", name="Add and buy in")).to_be_visible()
    game.do("settings", buy_in_minor=13_000)
    desk.keyboard.press("Enter")
    expect(toast(desk)).to_contain_text("The amount is now $130, not $120.")
    expect(desk.get_by_role("button", name="Add and buy in")).to_be_enabled()
    desk.keyboard.press("Enter")
    expect(desk.locator("#slip")).to_contain_text("Yves Quill")


def test_typed_envelopes_are_not_replaced_by_the_app_s(night, staff):
    game = night(4, bounty_minor=2500, bounty_kind="mystery", mystery_from=3)
    game.do("registration/close")
    page = staff(game, "bounties")
    page.get_by_label("Your own amounts").fill("77\n13\n10")
    double_click(page, "Fill the envelopes")
    expect(page.locator("#bounties")).to_contain_text("$77")
    assert len(game.logged("envelopes_filled")) == 1


def test_a_deal_adjusted_by_hand_is_not_replaced_by_the_app_s(night, staff):
    game = ready_to_deal(night)
    page = staff(game, "deal")
    page.get_by_text("Adjust by hand").click()
    for entry, share in zip(game.ids, ("111", "100", "89"), strict=True):
        page.locator(f"#amounts-{entry}").fill(share)
    double_click(page, "Put it to the players")
    expect(page.locator(".deal b")).to_have_text(["$111", "$100", "$89"])
    assert len(game.logged("deal_proposed")) == 1


def test_a_deal_leaves_what_was_just_typed_and_players_keep_seeing_their_share(
    house, night, staff, device
):
    game = ready_to_deal(night)
    phone = device(house[0], PHONE)
    phone.goto(game.entries[0]["link"])
    page = staff(game, "deal")
    page.get_by_label("Deal by").select_option("even")
    page.get_by_label("Left to play for").fill("30")
    press(page, "Put it to the players")
    expect(page.locator("#deal h2")).to_contain_text("$30 is left for the winner")
    game.do(
        "deals/consent", deal_id=game.logged("deal_proposed")[0]["data"]["deal"], entry_ids=game.ids
    )
    press(page, "Make the deal")
    expect(phone.locator("#deal-share")).to_have_text(
        "Your share of the deal is $90. $30 more goes to the winner."
    )
    expect(page.locator("#deal h2")).to_have_text(re.compile("The deal that was made"))
    expect(page.locator("#quote")).to_have_count(0)
    page.get_by_role("link", name="Make a deal for the $30 that is left").click()
    expect(page.locator(".quotes tfoot")).to_contain_text("$30")
    page.get_by_label("Left to play for").fill("30")
    expect(page.get_by_role("alert")).to_contain_text("That leaves nothing to share.")
    expect(page.get_by_role("button", name="Put it to the players")).to_have_count(0)


@pytest.mark.parametrize(("page_name", "label"), [("desk", "without a name"), ("console", "Entry")])
def test_a_double_click_sells_one_and_quick_taps_each_sell_one(night, staff, page_name, label):
    game = night(head_count=page_name == "console")
    page = staff(game, page_name)
    double_click(page, label)
    assert game.state["entries"] == 1
    button = page.get_by_role("button", name=label)
    assert len(tap_slowly(page, *[button] * 4, apart_ms=320)) == 4  # before the first is answered
    eventually(lambda: game.state["entries"] == 5)


def dealing(night, house, device, players):
    game = night(players)
    game.do("clock/start")
    dealer = Dealer(game).start(*[10_000] * players)
    dealer.deal()
    tablet = device(house[0], TABLET)
    tablet.goto(dealer.link["path"])
    return dealer, tablet, tablet.locator("[data-does=fold]"), tablet.locator("[data-does=call]")


def test_a_second_tap_on_the_last_fold_does_not_deal(night, house, device):
    dealer, tablet, fold, _call = dealing(night, house, device, 2)
    tablet.evaluate(TAP_WHATEVER_COMES, fold.element_handle())
    fold.click()
    expect(tablet.locator("body")).to_have_attribute("data-tapped", "Deal hand 2")
    expect(tablet.get_by_role("button", name="Deal hand 2")).to_be_enabled()
    assert dealer.state["hand_number"] == 1
    press(tablet, "Step back")
    expect(fold).to_be_visible()


def test_a_dealer_taps_round_the_table_ahead_of_the_answers(night, house, device):
    dealer, tablet, fold, call = dealing(night, house, device, 6)

    def live():
        return [each["position"] for each in dealer.hand["players"] if each["live"]]

    tap_slowly(tablet, fold, fold)
    assert len(live()) == 5
    # The last two come after the round has closed, and are not for the flop.
    assert len(tap_slowly(tablet, fold, call, fold, fold, call, fold, call, apart_ms=320)) == 5
    assert (len(live()), dealer.hand["street"]) == (2, 1)


def test_a_button_that_someone_else_s_change_puts_under_the_finger_ignores_it(night, staff):
    game = ready_to_deal(night)
    game.do("deals", method="even")
    page = staff(game, "deal")
    page.evaluate(TAP_WHATEVER_COMES, page.locator(".deal button").first.element_handle())
    game.do("deals", method="icm")
    expect(page.locator("body")).to_have_attribute("data-tapped", "Agrees")
    expect(page.locator(".deal button").first).to_be_enabled()
    assert game.logged("deal_consent") == []


def test_big_blinds_are_forgotten_when_the_move_is_put_off(night, staff):
    game = night(18)
    game.bust(*game.at(1)[:3])
    floor = staff(game, "floor", "floor", PHONE)
    for name in ("from_big_blind", "to_big_blind"):
        floor.locator(f"[name={name}][value='5']").check()
    expect(floor.get_by_text("You have it.")).to_be_visible()
    press(floor, "Later")
    expect(floor.locator(".job.put-off")).to_be_visible()
    expect(floor.locator(".job :checked")).to_have_count(0)


def test_a_form_changed_after_a_lost_answer_says_what_was_booked(night, staff):
    game = night(2)
    cage = staff(game, "cage", "cashier")

    def lose_the_answer(route):
        direct = route.request.url.replace("poker.test", "127.0.0.1")
        headers = {k: v for k, v in route.request.all_headers().items() if k != "host"}
        assert route.fetch(url=direct, headers=headers | {"origin": direct.partition("/t/")[0]}).ok
        route.abort()

    intercept(cage, "**/do/cage/float", lose_the_answer, times=1)
    cage.get_by_text("Float: the house").click()
    cage.get_by_label("Amount", exact=True).fill("100")
    press(cage, "Put in")
    expect(toast(cage)).to_contain_text("not be done twice")
    cage.get_by_label("Amount", exact=True).fill("150")
    press(cage, "Put in")
    expect(toast(cage)).to_contain_text("that was saved. The house put $100 into a drawer.")
    assert amounts(game, "float_moved") == [10_000]


def test_the_key_for_an_entry_with_no_name_pressed_twice_sells_one(house, staff):
    game = Night.create(house[1])
    page = staff(game, "desk")
    expect(page.locator("#who")).to_be_focused()
    keyboard, first = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000
    for at in (first, first + 0.15):  # the keys' own times, however busy the machine is
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "F10", "timestamp": at})
    expect(page.locator(".slip")).to_contain_text("Player 1")
    page.wait_for_load_state("networkidle")
    assert game.state["entries"] == 1


@pytest.mark.parametrize("folds", [1, 2])
def test_step_back_takes_back_a_fold_that_has_had_no_answer_yet(house, device, folds):
    game = Night.create(house[1], 6, levels=[level(100, 3600)])
    game.do("clock/start")
    dealer = Dealer(game).start(*[10_000] * 6)
    dealer.deal()
    dealer.play("c")
    tablet = device(house[0], TABLET)
    tablet.goto(dealer.link["path"])
    taps = [tablet.locator("[data-does=fold]")] * folds + [tablet.locator("#back")]
    tap_slowly(tablet, *taps, apart_ms=350)
    eventually(lambda: dealer.state["action_number"] == 4 - folds)
    assert sum(each["live"] for each in dealer.hand["players"]) == 7 - folds


# The page changes after the scroll and before its event.
SCROLL_UNDER_THE_FINGER = """async ([tapped, other]) => {
  const middle = (control) => control.getBoundingClientRect().top + control.offsetHeight / 2;
  scrollBy(0, middle(other) - middle(tapped));
  document.body.append("");
  await Promise.resolve();
  const { x, y } = JSON.parse(sessionStorage.getItem("last tap"));
  return [document.elementFromPoint(x, y) === other, other.getAttribute("aria-disabled")];
}"""


def test_a_button_that_is_scrolled_under_the_finger_takes_a_tap_at_once(night, staff):
    game = night(4)
    game.do("clock/start")
    Dealer(game).start(*[10_000] * 4).deal()
    page = staff(game, "rule/chips?table=1", "floor", PHONE)
    page.evaluate("document.querySelector('main').style.paddingBottom = '100vh'")
    chip = page.locator("[data-taps] .pad button").first
    chip.tap()
    expect(page.locator("header.verdict")).to_be_visible()
    record = page.get_by_role("button", name="Record the ruling")
    handles = [chip.element_handle(), record.element_handle()]
    assert page.evaluate(SCROLL_UNDER_THE_FINGER, handles) == [True, None]
