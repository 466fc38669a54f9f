import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, faults_in_layout, press, shown, toast
from tests.browser.network import HeldRequest, intercept
from tests.support import eventually
from tests.support.api import Night

PAGES = (
    "console floor desk players players/import seating structure structure/import payouts places "
    "log ledger share settings print/slips print/seats prizes blinds results me "
    "cage receipts add-ons settings/prices"
)


@pytest.fixture
def night(house):
    return lambda players=0, **terms: Night.create(house[1], players, **terms)


def test_a_proposal_appears_on_every_staff_screen_at_once(night, staff):
    game = night(23)
    screens = [
        staff(game, "console"),
        staff(game, "floor", "floor", PHONE),
        staff(game, "desk", "cashier"),
    ]
    screens.append(staff(game, "log"))
    short = min(game.sizes, key=game.sizes.get)
    game.bust(game.at(short)[0])
    for screen in screens:
        expect(screen.locator("main")).to_contain_text(f"to table {short}")


def test_a_home_game_moves_with_one_tap_and_no_question(night, staff):
    game = night(18, balancing="random")
    game.bust(*game.at(1)[:2])
    floor = staff(game, "floor", "floor", PHONE)
    press(floor, "Make the move")
    expect(floor.locator("#jobs")).to_contain_text("No call or move is waiting")
    assert game.sizes == {1: 8, 2: 8}


def test_a_form_sent_before_the_scripts_have_loaded_waits_for_them(night, staff):
    game = night()
    page = staff(game, "log")
    script = HeldRequest(page, "**/htmx-2.min.js")
    page.goto(f"/t/{game.slug}/seating", wait_until="commit")
    page.locator("#open-table input").fill("7")
    page.locator("#open-table input").press("Enter")
    script.release()
    expect(page.locator("#table-7")).to_be_visible()
    assert page.url.endswith("/seating")


def test_a_button_tapped_before_the_scripts_have_loaded_acts_once(night, staff):
    game = night(4)
    page = staff(game, "log")
    script = HeldRequest(page, "**/htmx-2.min.js")
    page.goto(f"/t/{game.slug}/console", wait_until="commit")
    page.locator("main button[hx-post$='clock/start']:visible").first.dblclick()
    script.release()
    expect(toast(page)).to_contain_text("started")
    assert game.state["clock"]["running"]


def test_a_command_that_got_no_answer_says_when_the_server_is_back(night, staff):
    game = night(4)
    page = staff(game, "console")
    page.wait_for_function("window.htmx")
    intercept(page, "**/t/**", lambda route: route.abort())
    page.locator("main button[hx-post$='clock/start']:visible").first.click()
    expect(toast(page)).to_contain_text("The server did not answer")
    page.unroute("**/t/**")
    expect(toast(page)).to_contain_text("The server is back")


def test_a_refresh_keeps_typing_focus_and_taps(night, staff):
    game = night(45)
    game.bust(*game.at(1)[:2])
    floor = staff(game, "floor", "floor")
    floor.locator("[name=from_big_blind][value='3']").check()
    floor.get_by_label("Bust a player").fill("half typed")
    game.bust(game.at(2)[0])
    expect(floor.locator("#table-2")).to_contain_text("8 of 9")
    expect(floor.locator("[name=from_big_blind][value='3']")).to_be_checked()
    expect(floor.get_by_label("Bust a player")).to_have_value("half typed")
    expect(floor.get_by_label("Bust a player")).to_be_focused()


def test_the_desk_works_by_keyboard_as_fast_as_one_can_type(night, staff):
    game = night(2, draw=False)
    desk = staff(game, "desk", "cashier")
    desk.keyboard.type("Quinn Newcomer\nRavi Newcomer\n")
    expect(desk.locator("#slip")).to_contain_text("Newcomer")
    eventually(lambda: game.state["entries"] == 4)
    assert {entry["name"] for entry in game.entries[2:]} == {"Quinn Newcomer", "Ravi Newcomer"}


def test_the_desk_takes_keys_again_the_moment_a_sheet_closes(night, staff):
    game = night(2, max_rebuys=1)
    desk = staff(game, "desk", "cashier")
    # A browser may deliver keys before a dialog's close event. Here that event never comes.
    desk.evaluate("addEventListener('close', (event) => event.stopPropagation(), true)")
    desk.keyboard.type("Ada Ashby\n")
    desk.get_by_role("button", name="Rebuy").click()
    expect(toast(desk)).to_contain_text("Ada Ashby rebought")
    desk.keyboard.type("Next")
    expect(desk.get_by_label("Who is next?")).to_have_value("Next")
    desk.get_by_label("Who is next?").fill("Ada Ashby")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("button", name="Rebuy")).to_be_visible()
    desk.keyboard.press("Escape")
    desk.keyboard.type("Again")
    expect(desk.get_by_label("Who is next?")).to_have_value("Again")


def test_a_double_click_and_a_retry_after_a_lost_answer_each_sell_once(night, staff):
    game = night()
    desk = staff(game, "desk")
    desk.get_by_role("button", name="Enter without a name").dblclick()
    expect(desk.locator("#slip")).to_contain_text("Player 1")
    desk.reload()

    def lose_the_answer(route):
        direct = route.request.url.replace("poker.test", "127.0.0.1")
        origin = {"origin": direct.partition("/t/")[0]}
        headers = {k: v for k, v in route.request.all_headers().items() if k != "host"}
        assert route.fetch(url=direct, headers=headers | origin).ok
        route.abort()

    intercept(desk, "**/do/entries", lose_the_answer, times=1)
    press(desk, "Enter without a name")
    expect(toast(desk)).to_contain_text("it will not be done twice")
    assert game.state["entries"] == 2
    press(desk, "Enter without a name")
    expect(toast(desk)).to_contain_text("Player 2 entered")
    assert game.state["entries"] == 2


def test_a_director_overrules_from_the_refusal(night, staff):
    game = night(2)
    game.do("registration/close")
    desk = staff(game, "desk")
    desk.keyboard.type("Una Latecomer\n")
    expect(toast(desk)).to_contain_text("Registration is closed")
    desk.get_by_label("Reason, for the log").fill("Was in the queue")
    press(desk, "Overrule")
    expect(desk.locator("#sales")).to_contain_text("Was in the queue")


def test_a_bust_takes_three_taps_on_a_phone(night, staff):
    game = night(6)
    phone = staff(game, "console", size=PHONE)
    victim = game.at(1)[0]
    phone.locator("#table-1").tap()
    phone.get_by_role("button", name="Bust", exact=True).first.tap()
    phone.get_by_role("button", name="Record the bust").tap()
    expect(shown(phone, "players")).to_have_text("5 / 6")
    assert game.places == {victim: 6}


def test_busts_on_one_hand_are_ranked_in_the_order_tapped(night, staff):
    game = night(6)
    first, winner, third, second = (game.entry(pk) for pk in game.at(1)[:4])
    floor = staff(game, "floor", "floor")
    floor.get_by_label("Bust a player").fill(f"1-{first['seat']}")
    press(floor, "Details")
    floor.locator(f"[name=eliminated_by][value='{winner['id']}']").check()
    floor.get_by_text("More than one out").click()
    for entry in (second, third):
        floor.locator(f"[name=entry_ids][value='{entry['id']}']").check()
    press(floor, "Record the bust")
    expect(toast(floor)).to_contain_text(f"knocked out by {winner['name']}")
    assert game.places == {first["id"]: 6, second["id"]: 5, third["id"]: 4}


def test_the_structure_is_edited_while_the_clock_runs(night, staff):
    game = night(2)
    game.do("clock/start")
    game.do("clock/jump", level=2)
    game.do("clock/pause")
    left = game.clock[1]
    page = staff(game, "structure")
    page.get_by_label("Remove this row").first.click()
    press(page, "Add level")
    page.keyboard.type("1k")
    page.get_by_label("Big blind", exact=True).last.fill("2k")
    page.get_by_label("Betting for every level").select_option("fixed_limit no_limit")
    page.locator("[data-edit=more]").first.click()
    page.get_by_label("Registration closes").first.check()
    press(page, "Save structure")
    expect(toast(page)).to_contain_text("The structure was changed")
    levels = game.state["levels"]
    assert [row.get("betting") for row in levels] == [
        "fixed_limit",
        None,
        None,
        "fixed_limit",
        None,
    ]
    assert (levels[0]["ends_registration"], levels[-1]["big_blind"]) == (True, 2000)
    assert game.clock == (1, left, False)


def test_the_lobby_follows_each_tournament(night, house, device):
    lobby = device(house[0], PHONE)
    lobby.goto("/")
    game = night(5, name="In the lobby")
    expect(lobby.locator("main")).to_contain_text("In the lobby")
    game.do("clock/start")
    game.bust(game.ids[0])
    expect(lobby.locator(f"#event-{game.slug}")).to_contain_text("4 / 5")
    expect(lobby.locator(f"#event-{game.slug}")).to_contain_text("50 / 100")
    game.do("settings", public=False)
    expect(lobby.locator("main")).not_to_contain_text("In the lobby")


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (LAPTOP, "light")])
def test_every_screen_fits_its_width_and_passes_axe(night, staff, size, scheme):
    game = night(23, name="A tournament with a rather long name for a phone")
    game.do("clock/start")
    game.bust(*game.at(1)[:3])
    page = staff(game, "console", size=size, color_scheme=scheme)
    page.goto(game.entry(game.ids[0])["link"])
    problems = []
    for address in [
        *(f"/t/{game.slug}/{name}" for name in ["", *PAGES.split()]),
        "/",
        "/new",
        "/staff",
        "/tools/replay",
        "/tools/equity?hands=AsKs%0AQhQd&board=2s7sJd",
    ]:
        page.goto(address)
        problems += faults_in_layout(page)
    assert problems == []


def test_a_slow_answer_leaves_open_a_sheet_that_was_opened_meanwhile(night, staff):
    page = staff(night(2), "console")
    held = HeldRequest(page, "**/do/clock/start")
    press(page, "Start the clock")
    press(page, "Set…")
    expect(page.locator("#sheet")).to_be_visible()
    held.release()
    expect(toast(page)).to_contain_text("clock started")
    expect(page.locator("#sheet")).to_be_visible()
