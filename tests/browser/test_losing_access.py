"""A device that is shut out says so by itself, in a room where nothing else is happening."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, faults_in_layout, press
from tests.browser.rooms import link_for
from tests.support.api import Night
from tests.support.room_code import room_code


@pytest.mark.parametrize(("role", "table"), [("floor", None), ("dealer", 1)])
def test_a_link_that_is_revoked_from_the_list_tells_its_phone(house, device, staff, role, table):
    server, api = house
    game, phone = Night.create(api, 4), device(server, PHONE)
    with phone.expect_websocket(lambda socket: socket.url.endswith("/access")):
        phone.goto(link_for(api, "Spare phone", role, game, table=table))
    director = staff(game, "share")
    director.on("dialog", lambda question: question.accept())
    director.get_by_role("link", name="All active links").click()
    assert faults_in_layout(director) == []
    director.locator("li", has_text="Spare phone").get_by_role("button", name="Revoke").click()
    expect(phone.get_by_text("Your link has been revoked")).to_have_count(1)
    expect(director.locator("#links li", has_text="Spare phone")).to_have_count(0)


def test_the_hosts_own_page_loses_its_buttons_and_says_why(house, device):
    server, api = house
    game, phone = Night.create(api, 4, head_count=True), device(server, PHONE)
    link = api.post("/staff/links", {"label": "Host", "role": "director", "tournament": game.slug})
    phone.goto(f"{link['path']}?next={game.entries[0]['link']}")
    expect(phone.locator("#tally")).to_be_visible()
    api.post(f"/staff/links/{link['id']}/revoke")
    expect(phone.get_by_text("Your link has been revoked")).to_be_visible()
    expect(phone.locator("#tally")).to_have_count(0)


@pytest.mark.parametrize("dealt", [False, True])
def test_a_freed_name_leaves_its_phone_and_opens_on_another(house, device, staff, dealt):
    server, api = house
    game = Night.create(api, 4, room_code=True, dealt=dealt)
    name, wrong, right = game.entries[0]["name"], device(server, PHONE), device(server, PHONE)
    for phone in (wrong, right):
        phone.goto(room_code(game))
    press(wrong, name)
    expect(right.get_by_role("button", name=name)).to_contain_text("On another phone")
    floor = staff(game, "players", "floor")
    floor.get_by_role("button", name=name).click()
    press(floor, "Free the name")
    expect(wrong.get_by_text("This phone no longer follows a player")).to_be_visible()
    right.get_by_role("button", name=name).click()
    right.wait_for_url("**/me")


def test_a_follower_by_a_replaced_link_is_shut_out(house, device, staff):
    server, api = house
    game, phone = Night.create(api, 4, public=False), device(server, PHONE)
    old = game.get("links")["unlisted_path"]
    phone.goto(old)
    share = staff(game, "share")
    share.on("dialog", lambda question: question.accept())
    press(share, "Replace this link")
    expect(share.locator("#follow-link code")).not_to_contain_text(old)
    expect(phone.get_by_text("The link may be mistyped or out of date")).to_be_visible()
