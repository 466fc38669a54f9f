"""What open pages make of a table's delay, and of a dealt table that nobody can be heard at."""

from playwright.sync_api import expect

from tests.browser import PHONE, TABLET, TV, faults_in_layout
from tests.browser.test_live_tables import seat_everyone, whose_turn
from tests.support.api import Night
from tests.support.tables import Dealer
from tests.tournaments.play.test_delays import knock_out


def test_open_pages_follow_a_delay_and_a_player_still_hears_of_their_move(house, device):
    server, api = house
    game = Night.create(api, 8, seats_per_table=6, final_table_size=6)
    game.do("clock/start")
    dealer = Dealer(game).start(*[10_000] * 4)
    follower, tv, phone = device(server, PHONE), device(server, TV), device(server, PHONE)
    follower.goto(f"/t/{game.slug}/tables/1")
    tv.goto(f"/t/{game.slug}/display?show=table&table=1")
    phone.goto(game.entry(game.at(1)[1])["link"])
    expect(follower.get_by_role("heading", name="Table 1")).to_be_visible()
    for minutes in (5, 10):
        game.do("tables/delay", table=1, seconds=minutes * 60)
        for page in (follower, tv):
            expect(page.get_by_text(f"{minutes} min delay")).to_be_visible(timeout=15_000)

    loser, winner = knock_out(dealer, 1, 2)
    free = min(set(range(1, 7)) - {seat for table, seat in game.seats.values() if table == 2})
    game.do("seating/move", entry_id=winner, table=2, seat=free)
    expect(phone.locator("#move-seat")).to_have_text(str(free))
    follower.goto(f"/t/{game.slug}/")
    expect(follower.locator(f"#entry-{loser}")).to_contain_text("T1")
    assert faults_in_layout(follower) == []
    game.do("tables/delay", table=1, seconds=0)
    expect(follower.locator(f"#entry-{loser}")).to_contain_text("Out, 8th", timeout=15_000)


def test_a_dealer_s_page_may_ask_how_far_a_slow_command_has_got(house, device):
    server, api = house
    game = Night.create(api, 3)
    tablet = device(server, TABLET)
    tablet.goto(Dealer(game).link["path"])
    ask = "fetch(document.querySelector('meta[name=progress]').content).then((got) => got.status)"
    assert tablet.evaluate(ask) == 200


def test_screens_say_why_a_table_is_held_until_a_phone_is_back(house, device, staff):
    server, api = house
    game = Night.create(api, 2, dealt=True, turn_seconds=600)
    phones = seat_everyone(server, device, game)
    game.do("clock/start")
    to_act = whose_turn(phones)
    floor, follower = staff(game, "floor", "floor", PHONE), device(server, PHONE)
    follower.goto(f"/t/{game.slug}/tables/1")
    for phone in phones:
        phone.goto("about:blank")
    expect(follower.locator(".commentary")).to_contain_text("Play is held", timeout=30_000)
    expect(floor.locator("#unheard")).to_contain_text("Table 1 is held")

    to_act.goto(f"/t/{game.slug}/me")
    expect(to_act.locator("#countdown")).to_contain_text("59", timeout=15_000)
    expect(floor.locator("#unheard")).to_have_count(0)
