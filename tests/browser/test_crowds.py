"""What one phone among thousands costs, and what it does when the server is busy."""

import pytest
from playwright.sync_api import expect

from benchmarks.screens import MOST_BYTES, weigh
from tests.browser import PHONE, shown
from tests.browser.network import HeldRequest, intercept
from tests.support.api import Night


def put_off_the_crowd(page, seconds):
    """Answers as a server does whose lane is full, for as long as the list is not empty."""
    busy = [True]

    def answer(route):
        if busy and route.request.headers.get("x-refresh"):
            route.fulfill(status=503, headers={"Retry-After": str(seconds)})
        else:
            route.continue_()

    intercept(page, "**/t/**", answer)
    return busy


@pytest.mark.parametrize("dealt", [False, True])
def test_a_player_s_first_visit_is_light(house, device, dealt):
    server, api = house
    game = Night.create(api, 8, dealt=dealt, currency="INR")
    game.do("entries", name="Łucja Dvořák")
    received = weigh(device(server, PHONE), game.entries[-1]["link"])
    assert received["socket"]
    assert any(name.endswith(".woff2") for name in received)
    assert received.total() < MOST_BYTES, received


def test_a_move_made_while_a_phone_was_away_does_not_wait_for_its_page(house, device):
    server, api = house
    game = Night.create(api, 4)
    mover, other, *_rest = game.entries
    page = device(server, PHONE)
    put_off_the_crowd(page, seconds=600)
    held = HeldRequest(page, "**/feed.js")
    page.goto(mover["link"], wait_until="commit")
    held.wait()
    game.do("seating/swap", entry_id=mover["id"], with_entry_id=other["id"])
    with page.expect_response(lambda response: response.status == 503):
        held.release()
    expect(page.locator("#move")).to_be_visible()
    expect(page.locator("#move-seat")).to_have_text(str(other["seat"]))


def test_a_follower_who_is_put_off_comes_back_and_so_does_a_search(house, device):
    server, api = house
    game = Night.create(api, 3)
    game.do("clock/start")
    page = device(server, PHONE)
    busy = put_off_the_crowd(page, seconds=1)
    page.goto(f"/t/{game.slug}/")
    with page.expect_response(lambda response: response.status == 503):
        game.do("entries", name="Zed Latecomer")
    expect(shown(page, "players")).to_have_text("4")
    with page.expect_response(lambda response: "q=Zed" in response.url):
        page.get_by_label("Find a name").fill("Zed")
    busy.clear()
    expect(page.locator("#entries tbody tr")).to_have_count(1, timeout=15_000)
    busy.append(True)
    with page.expect_response(lambda response: response.status == 503):
        game.do("entries", name="Zed Later")
    busy.clear()
    expect(page.locator("#entries tbody tr")).to_have_count(2)


def test_a_slow_answer_does_not_spoil_a_screen_s_good_idea_of_the_time(house, device):
    server, _api = house
    page = device(server, PHONE)
    page.goto("/login")
    errors = page.evaluate(
        """async () => {
          const script = document.querySelector("[src$='page.js']").src;
          const { measure, serverNow } = await import(new URL("server-time.js", script));
          let [passed, errors] = [0, []];
          const [steady, wall] = [performance.now(), Date.now()];
          performance.now = () => steady + passed;
          Date.now = () => wall + passed;
          for (const [out, back] of [[5, 5], [2000, 5]]) {
            window.fetch = async () => {
              const server_time_ms = 1e12 + (passed += out);
              passed += back;
              return { json: () => ({ server_time_ms }) };
            };
            measure();
            for (let turn = 0; turn < 50; turn++) await null;
            errors.push([passed, Math.abs(serverNow() - 1e12 - passed)]);
          }
          return errors;
        }"""
    )
    (_first, quick), (passed, slow) = errors
    assert passed > 2000
    assert max(quick, slow) < 5
