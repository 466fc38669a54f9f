import re

from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, TABLET, TV, faults_in_layout, go, press, toast
from tests.browser.network import intercept
from tests.support import eventually
from tests.support.api import Night, level
from tests.support.tables import Phone

SUITS = {"s": "Spades", "h": "Hearts", "d": "Diamonds", "c": "Clubs"}


def seat_everyone(server, device, game):
    phones = []
    for entry in game.entries:
        phones.append(phone := device(server, PHONE))
        phone.goto(entry["link"])
        expect(phone.locator("#own-place")).to_contain_text("seat")
        assert phone.locator("#own-place").evaluate("h => h.scrollWidth <= h.clientWidth")
        press(phone, "Take my seat")
        expect(phone.get_by_role("button", name="Sit out")).to_be_visible()
    return phones


def whose_turn(phones, unless=lambda: False):
    def look():
        return unless() or next((p for p in phones if p.locator("#controls.turn").count()), None)

    return eventually(look)


def decide(phone, label):
    """Presses it, and waits until that turn has gone."""
    timer = phone.locator("#controls .timer").element_handle()
    phone.locator(".choices-of-action").get_by_role("button", name=re.compile(label)).last.click()
    phone.wait_for_function("timer => !timer.isConnected", arg=timer)


def tap_cards(page, cards):
    for rank, suit in cards.split():
        press(page, rank.replace("T", "10"))
        press(page, SUITS[suit])


def test_three_phones_play_to_a_winner_while_a_follower_watches(house, device):
    server, api = house
    game = Night.create(api, 3, dealt=True, turn_seconds=600, levels=[level(100, 3600)])
    game.do("registration/close")
    phones = seat_everyone(server, device, game)
    follower = device(server, LAPTOP)
    follower.goto(f"/t/{game.slug}/")
    go(follower, "Tables")
    go(follower, "Watch")
    expect(follower.locator(".middle")).to_have_text("Waiting for the clock to start")
    game.do("clock/start")

    first = whose_turn(phones)
    for phone in phones:
        expect(phone.locator(".hole .playing-card:not(.back)")).to_have_count(2)
    expect(follower.locator(".hole .back")).to_have_count(6)
    own_cards = first.locator(".hole.own").inner_text()
    first.reload()  # reconnecting resumes the hand
    expect(first.locator(".hole.own")).to_have_text(own_cards, use_inner_text=True)
    assert faults_in_layout(first) + faults_in_layout(follower) == []
    for other in (phone for phone in phones if phone is not first):
        press(other, "Check/fold")
        expect(other.get_by_role("button", name="Check/fold", pressed=True)).to_be_visible()
    press(first, "Pot")
    decide(first, "Raise to 350")
    expect(follower.locator("#last-hands")).to_contain_text("Table 1, hand 1")

    def finished():
        return game.state["status"] == "finished"

    equity_seen = False
    while (phone := whose_turn(phones, unless=finished)) is not True:
        if phone.get_by_label("Bet size").count():
            phone.get_by_label("Bet size").press("End")
        decide(phone, "Call|All-in|Check")
        if not equity_seen and game.get("tables/1")["hand"]["phase"] == "dealing":
            expect(follower.locator(".mark.equity").first).to_be_visible()
            equity_seen = True
    assert equity_seen
    for phone, entry in zip(phones, game.entries, strict=True):
        expect(phone.locator("#own")).to_contain_text(
            "You won!" if entry["place"] == 1 else "You finished"
        )
    expect(follower.locator(".middle")).to_have_text("The tournament is over")

    go(follower, "All")  # the table's page lists five hands, and the cards may have made it more
    follower.get_by_role("link", name=re.compile(r"Table 1, hand 1\b")).click()
    expect(follower.locator("[data-sum=odds]")).to_have_text("40%")
    press(follower, "Next")
    expect(follower.locator(".commentary")).to_contain_text("raises to 350")
    go(first, "My hands")
    expect(first.locator(".sums")).to_contain_text("VPIP")
    assert faults_in_layout(first) + faults_in_layout(follower) == []


def test_a_player_who_loses_their_seat_keeps_the_table_until_the_page_says_why(house, device):
    server, api = house
    game = Night.create(api, 2, draw=False, dealt=True)
    drawn = game.do("draw")
    phone, slow = seat_everyone(server, device, game)[0], []
    intercept(phone, phone.url, lambda route: slow.append(route))
    game.do(f"events/{drawn['event_id']}/undo")
    expect(phone.locator("#controls")).to_be_empty()
    expect(phone.locator(".poker-table")).to_be_visible()
    phone.unroute(phone.url)
    expect(phone.locator("#own .own")).to_be_visible()
    expect(phone.locator(".poker-table")).to_be_hidden()


def test_a_moved_player_s_phone_follows_and_so_does_the_display(house, device):
    server, api = house
    game = Night.create(api, 6, dealt=True, seats_per_table=5, turn_seconds=600)
    mover, leaver = game.entry(game.at(2)[0]), game.at(1)[0]
    phone, tv = device(server, PHONE), device(server, TV)
    phone.goto(mover["link"])
    press(phone, "Take my seat")
    tv.goto(f"/t/{game.slug}/display?show=table&table=2")
    expect(tv.locator(".place:not(.vacant)")).to_have_count(3)
    game.do("entries/unregister", entry_id=leaver)
    expect(toast(phone)).to_contain_text("You have been moved to table 1")
    expect(tv.locator(".place:not(.vacant)")).to_have_count(5)

    Phone(game, mover).claim()
    expect(phone.locator("#controls")).to_contain_text("Another device took your seat")
    press(phone, "Take my seat back")
    expect(phone.get_by_role("button", name="Sit out")).to_be_visible()
    Phone(game, next(e for e in game.entries if e["id"] != mover["id"])).claim()
    game.do("clock/start")
    expect(phone.locator(".hole.own")).to_be_visible()
    expect(tv.locator(".hole.up")).to_have_count(0)


def test_a_dealer_scores_a_hand_with_two_side_pots_and_a_mis_tap(house, device):
    server, api = house
    game = Night.create(api, 5, seats_per_table=5)
    game.do("clock/start")
    seated = [game.entry(pk) for pk in game.at(1)]
    link = {"label": "Dealer", "role": "dealer", "tournament": game.slug, "table": 1}
    page = device(server, TABLET)
    page.goto(api.post("/staff/links", link)["path"])
    panel = page.locator("#controls")

    def tap(label, then):
        press(page, label)
        expect(panel).to_contain_text(then)

    press(page, "Score every hand")
    page.locator("[name=button][value='5']").check()
    for entry, chips in zip(seated, ("1,000", "3k", "6000", "9000", "5000"), strict=True):
        page.get_by_label(entry["name"]).fill(chips)
    press(page, "Start scoring")
    tap("Deal hand 1", "Seat 3")
    expect(panel.locator(".readout")).to_contain_text("200 – 6,000")
    for key in ("6", "000"):
        press(page, key)
    tap("All-in 6,000", "Seat 4")
    tap("Fold", "Seat 5")  # the mis-tap
    tap("Step back", "Seat 4")
    assert faults_in_layout(page) == []
    tap("Call 6,000", "Seat 5")
    tap("Fold", "Seat 1")
    tap("Call 950, all-in", "Seat 2")
    tap("Call 2,900, all-in", "In order of showing")
    expect(page.locator(".side-pots li")).to_have_text(
        [re.compile(pot) for pot in ("main pot, 4,000", "side pot 1, 6,000", "side pot 2, 6,000")]
    )
    titles = [f"{entry['name']}’s cards" for entry in seated[:4]] + ["flop", "turn", "river"]
    dealt = ("As Ah", "Ks Kh", "Qs Qh", "2c 3d", "7c 8d Jh", "4s", "Tc")
    for title, cards in zip(titles, dealt, strict=True):
        expect(panel.locator(".readout")).to_contain_text(title)
        tap_cards(page, cards)
    expect(panel).to_contain_text(
        f"{seated[1]['name']} wins side pot 1, 6,000, with a pair of kings"
    )

    tap("Deal hand 2", "Seat 4")
    assert [game.entry(entry["id"])["chips"] for entry in seated] == [4000, 6000, 6000, 3000, 5000]
    press(page, "All-in")
    for label, then in (("All-in 3,000", "Seat 5"), ("Call 3,000", "Seat 1"), ("Fold", "Seat 2")):
        tap(label, then)
    tap("Fold", "Seat 3")
    tap("Fold", "In order of showing")
    tap("Pick the winner", "Who wins the pot")
    press(page, f"Seat 5 · {seated[4]['name']}")
    tap("Award", "knocked out")
    tap(f"Confirm out: {seated[3]['name']}", "Deal hand 3")
    assert game.entry(seated[3]["id"])["eliminated_by"] == [seated[4]["id"]]

    press(page, "Stop scoring")
    page.get_by_role("button", name="Bust").first.click()
    press(page, "Record the bust")
    expect(toast(page)).to_contain_text(f"{seated[0]['name']} is out")
