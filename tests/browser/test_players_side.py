"""One phone, from an invitation to next week's event."""

import json
import sys
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import installed
from benchmarks.screens import MOST_BYTES, weigh
from tests.browser import PHONE, faults_in_layout, go, press, toast
from tests.support import eventually
from tests.support.api import Night, level, pause
from tests.support.push import PushService

LEVELS = [level(100, 3600), pause(600), level(200, 3600)]
COUNT_CHIMES = """window.chimes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { chimes++; start.call(this, at); };"""
# Browsers trust 127.0.0.1 as they do https, so the server need not send them on to its own address.
WITH_NO_REDIRECT = """from shuffleup import cli, settings
settings.SECURE_SSL_REDIRECT = False
cli.main()"""
SUBSCRIBES = """Object.defineProperty(Notification, "permission", { value: "granted" });
Notification.requestPermission = async () => "granted";
PushManager.prototype.getSubscription = async () => null;
PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) });"""


def in_days(days):
    return (datetime.now(UTC) + timedelta(days=days)).isoformat()


def invitation_of(game):
    return "/watch/" + game.items("invitations")[0]["text"].rpartition("/watch/")[2]


def free_seat(game):
    return next(n for n in range(1, 10) if (1, n) not in game.seats.values())


def test_a_phone_is_invited_waits_plays_and_is_known_next_week(house, device, staff):
    server, api = house
    terms = {"public": False, "self_registration": True, "room_code": True, "levels": LEVELS}
    game = Night.create(api, max_players=3, starts_at=in_days(1), **terms)
    for name in ("Wren Tarn", "Xan Moor", "Yves Quill"):
        game.do("replies", name=name, answer="in")
    phone = device(server, PHONE)
    phone.add_init_script(COUNT_CHIMES)
    phone.goto(invitation_of(game))
    phone.get_by_label("Your name").fill("Zoe Vale")
    press(phone, "In")
    expect(phone.locator("#own")).to_contain_text("Number 1 on the waiting list")
    expect(phone.locator("#own")).to_contain_text("3 of 3, 1 waiting")
    expect(phone.locator("#alerts")).to_contain_text("A locked phone will not be told")
    assert faults_in_layout(phone) == []
    press(phone, "Keep the screen on")
    eventually(lambda: phone.evaluate("document.querySelector('video')?.paused === false"))
    game.do("replies", name="Xan Moor", answer="out")
    expect(phone.locator("#own")).to_contain_text("You have a seat")
    assert phone.evaluate("chimes") > 0

    door = staff(game, "tick-in", "cashier", PHONE)
    for name in ("Wren Tarn", "Yves Quill", "Zoe Vale"):
        door.get_by_role("button", name=name).click()
        expect(door.get_by_role("button", name=name)).to_have_attribute("aria-pressed", "true")
    wren, yves, zoe = game.ids
    game.do("draw")
    game.do("clock/start")
    expect(phone.locator("#poster")).to_have_count(0)
    press(phone, "Star Wren Tarn")
    expect(phone.locator("#starred")).to_contain_text("Wren Tarn")
    go(phone, "My seat")
    phone.get_by_label("My chips").fill("12.5k")
    press(phone, "Report my count")
    expect(phone.locator("[data-stack]")).to_have_text("125 BB")
    game.do("counts", counts={yves: 7700})
    expect(phone.locator(".neighbours")).to_contain_text("7,700")
    assert faults_in_layout(phone) == []

    game.do("seating/move", entry_id=zoe, table=1, seat=(seat := free_seat(game)))
    expect(phone.locator("#move-seat")).to_have_text(str(seat))
    press(phone, "On my way")
    game.do("clock/set", seconds=1)
    expect(phone.locator("[data-stack]")).to_have_text("63 BB")
    chimes = phone.evaluate("chimes")
    game.do("clock/set", seconds=121)
    expect(toast(phone)).to_contain_text("The break ends")
    assert phone.evaluate("chimes") > chimes

    game.do("registration/close")
    game.bust(wren)
    expect(toast(phone)).to_contain_text("Wren Tarn is out.")
    game.bust(yves)
    expect(phone.locator("#own")).to_contain_text("You won!")
    eventually(lambda: phone.evaluate("document.querySelector('.result-card').naturalWidth"))
    with phone.expect_download() as saved:
        phone.get_by_role("link", name="Share my result").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")

    later = Night.create(api, name="Next Friday", starts_at=in_days(8), **terms)
    phone.goto(invitation_of(later))
    expect(phone.locator("#own")).to_contain_text("Are you in, Zoe Vale?")
    press(phone, "In")
    expect(phone.locator("#own")).to_contain_text("You have a seat")
    phone.goto("/me")
    expect(phone.locator("main")).to_contain_text("Next Friday")
    expect(phone.locator("main")).not_to_contain_text("Profit")
    phone.goto(api.post(f"/players/{game.entry(zoe)['player_id']}/pass")["link"])
    expect(phone.locator("main")).to_contain_text("You are owed $300")
    assert faults_in_layout(phone) == []
    later.enter("Zoe Vale")
    phone.goto(later.get("links")["room_code_path"])
    expect(phone.locator("#own h1")).to_have_text("Zoe Vale")


@pytest.mark.parametrize("dealt", [False, True])
def test_a_player_s_first_visit_is_under_150_kb(house, device, dealt):
    server, api = house
    game = Night.create(api, 9, dealt=dealt, levels=None)
    received = weigh(device(server, PHONE), game.entries[0]["link"])
    assert 100_000 < received.total() < MOST_BYTES


def test_a_real_worker_pushes_and_the_service_worker_shows_it(laptop, chromium):
    """A browser subscribes only with its maker's service, and with no window it shows nothing, so
    those calls are replaced."""
    with PushService() as service:
        laptop.options["env"] |= {
            "SHUFFLEUP_URL": "https://poker.test",
            "PUSH_SERVICES": service.origin,
        }
        laptop.program = [sys.executable, "-c", WITH_NO_REDIRECT]
        server, box = laptop.serve(), service.mailbox()
        game, origin = Night.create(laptop.api(server), 4), f"http://127.0.0.1:{server.port}"
        options = [
            "--no-proxy-server",
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ]
        with chromium.browser_type.launch(executable_path=installed(), args=options) as browser:
            context = browser.new_context()
            context.add_init_script(SUBSCRIBES % json.dumps(box.offer))
            phone = context.new_page()
            phone.goto(origin + game.entries[0]["link"])
            press(phone, "Turn on alerts")
            expect(phone.get_by_text("even when it is locked")).to_be_visible()
            game.do("seating/move", entry_id=game.ids[0], table=1, seat=(seat := free_seat(game)))
            (message,) = eventually(lambda: box.messages)
            assert message["key"] == phone.locator("#alerts").get_attribute("data-key")

            session, registered = context.new_cdp_session(phone), []
            session.on(
                "ServiceWorker.workerRegistrationUpdated",
                lambda e: registered.extend(e["registrations"]),
            )
            session.send("ServiceWorker.enable")
            eventually(lambda: phone.wait_for_timeout(50) or registered)
            (worker,) = context.service_workers
            worker.evaluate(
                "() => { registration.showNotification = (_, { body }) => (self.shown = body); }"
            )
            delivery = {"origin": origin, "registrationId": registered[0]["registrationId"]}
            session.send(
                "ServiceWorker.deliverPushMessage", delivery | {"data": json.dumps(message)}
            )
            shown = eventually(lambda: worker.evaluate("self.shown"))
            assert shown == f"Please move to table 1, seat {seat}."
