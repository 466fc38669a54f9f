"""A floor person puts a night's slips right from a phone."""

from playwright.sync_api import expect

from tests.browser import PHONE, faults_in_layout, press, toast
from tests.support.api import Night, level


def done(page, words):
    expect(toast(page)).to_contain_text(words)
    toast(page).locator("[data-dismiss]").click()


def test_a_knockout_a_tie_and_the_winner_are_corrected_on_a_phone(house, staff):
    _server, api = house
    terms = {"bounty_minor": 10_000, "bounty_kind": "progressive", "max_rebuys": 2}
    game = Night.create(api, 6, seats_per_table=3, levels=[level(100, 3600)], **terms)
    game.do("payouts", mode="percentages", percentages=[40, 25, 15, 12, 8])
    game.do("clock/start")
    (a, b, c), (d, e, f) = game.at(1), game.at(2)
    name = {each["id"]: each["name"] for each in game.entries}
    page = staff(game, "players", size=PHONE)
    sheet = page.get_by_role("dialog")

    press(page, name[a])
    press(page, "Rebuy…")
    sheet.get_by_label(name[c]).check()
    assert faults_in_layout(page) == []
    press(page, "Rebuy · $200")
    done(page, f"{name[c]} wins $50")

    press(page, name[a])
    press(page, "Knocked out before a rebuy…")
    sheet.get_by_label(name[c]).uncheck()
    sheet.get_by_label(name[b]).check()
    assert faults_in_layout(page) == []
    press(page, "Credit the knockout")
    done(page, f"{name[b]} wins $50")

    game.do("registration/close")
    game.do("hand-for-hand/start")
    game.bust(a, eliminated_by=[b])
    page.goto(f"/t/{game.slug}/floor")
    asked = []
    page.on("dialog", lambda question: (asked.append(question.message), question.accept()))
    press(page, "End it")
    done(page, "Hand-for-hand is over")
    assert "2 tables have not finished" in asked[0]

    game.bust(d, eliminated_by=[e])
    game.bust(c, f, b, eliminated_by=[e])
    page.goto(f"/t/{game.slug}/places")
    press(page, name[d])
    sheet.get_by_label("Finishing place").fill("6")
    sheet.get_by_label("Ties with whoever is in that place").check()
    assert faults_in_layout(page) == []
    press(page, "Correct the place")
    done(page, "in a tie")
    press(page, name[b])
    sheet.get_by_label("Finishing place").fill("1")
    press(page, "Correct the place")
    done(page, f"{name[e]} is out")
    assert game.places == {b: 1, e: 2, f: 3, c: 4, a: 5, d: 5}
    assert [game.entry(pk)["prize_minor"] for pk in (a, d)] == [2800, 2800]


def test_undoing_the_sale_of_another_cashier_asks_whose_drawer(house, staff):
    _server, api = house
    game = Night.create(api, 2, fee_minor=2000)
    link = api.post("/staff/links", {"label": "Front desk", "role": "cashier"})
    game.by(api.holding(link["token"])).enter("Una Voss", method="card")
    page = staff(game, "log", size=PHONE)
    page.get_by_role("button", name="Undo").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Refund $120 to their card.")
    page.get_by_label("Front desk’s drawer").check()
    assert faults_in_layout(page) == []
    press(page, "Undo it")
    done(page, "Undone")
    held = {(d["name"], d["method"]): d["expected_minor"] for d in game.get("cage")["drawers"]}
    assert held == {("Front desk", "card"): 0, ("Director", "cash"): 24_000}
