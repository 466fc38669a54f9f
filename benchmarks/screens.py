"""Real pages in Chromium: a player's weight, countdowns under load, and a display's long day.

Usage: python -m benchmarks.screens [--sockets 5000] [--entrants 10000] [--seconds 30] [--hours 12]

It starts a real server on loopback, with a scratch SQLite database of made-up players, and drives
Chromium (on PATH, or its path in CHROMIUM). It exits 1 if a target is missed.
"""

import argparse
import asyncio
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any

import httpx
import uvloop
from playwright.sync_api import Browser, Page

from benchmarks import chromium
from benchmarks.big_room import BigRoom, Staff, big_room
from benchmarks.crowd import Crowd
from benchmarks.processes import use_sqlite
from benchmarks.targets import Targets

MOST_BYTES, MOST_APART_MS = 150_000, 100
# Some growth is allowed: V8 keeps the code that it compiles, and a list may be on a longer page.
MOST_GROWTH = {"heap": 250_000, "nodes": 50, "listeners": 0, "timers": 2}
STEP_SECONDS = 20
PHONE, TV = (390, 844), (1920, 1080)
# Each screen, and how many milliseconds wrong its own clock is.
SCREENS = [("display", TV, 300_400), ("player", PHONE, -3_600_700), ("", PHONE, 1_250)]
WRONG_CLOCK = "{ const real = Date.now; Date.now = () => real() + %d; }"
# Only Date.now is made wrong, so `performance` still says when each second really turned.
NOTE_TURNS = """() => {
  const face = document.querySelector("main [data-show=bigTime], main [data-show=time]");
  window.turns = {};
  new MutationObserver(() => (turns[face.textContent] = performance.timeOrigin + performance.now()))
    .observe(face, { childList: true });
}"""


def open_page(browser: Browser, size: tuple[int, int]) -> Page:
    return browser.new_context(viewport={"width": size[0], "height": size[1]}).new_page()


def weigh(page: Page, url: str) -> Counter[str]:
    """The bytes that a first visit receives, by address: with headers, and its sockets' frames."""
    session, names = page.context.new_cdp_session(page), {}
    received: Counter[str] = Counter()

    def asked(event: Any) -> None:
        names[event["requestId"]] = event["request"]["url"]
        received["redirects"] += event.get("redirectResponse", {}).get("encodedDataLength", 0)

    def finished(event: Any) -> None:
        received[names[event["requestId"]]] += event["encodedDataLength"]

    def heard(event: Any) -> None:
        answer = event["response"]
        received["socket"] += len(answer.get("payloadData") or answer["headersText"])

    session.on("Network.requestWillBeSent", asked)
    session.on("Network.loadingFinished", finished)
    session.on("Network.webSocketHandshakeResponseReceived", heard)
    session.on("Network.webSocketFrameReceived", heard)
    session.send("Network.enable")
    with page.expect_request_finished(lambda request: request.url.endswith("/time")):
        page.goto(url)  # the page asks for the time last, after its socket's first frame
    page.wait_for_load_state("networkidle")
    return received


def player_page(browser: Browser, room: BigRoom, targets: Targets) -> None:
    page = open_page(browser, PHONE)
    received = weigh(page, f"http://{room.address}{room.player_link}")
    page.context.close()
    font = sum(size for name, size in received.items() if name.endswith(".woff2"))
    targets.report(
        f"The player's page: {received.total() / 1000:.0f} KB, of which the font is "
        f"{font / 1000:.0f} KB",
        received.total() < MOST_BYTES,
    )


@contextmanager
def under_load(room: BigRoom, sockets: int) -> Iterator[None]:
    ready, enough = Event(), Event()

    async def load() -> None:
        crowd, staff = Crowd(room.address, f"/ws/tournaments/{room.slug}", sockets), Staff(room)
        try:
            await crowd.connect()
            await staff.call("/clock/start", {})
            working = asyncio.create_task(staff.work())
        finally:
            ready.set()
        await asyncio.to_thread(enough.wait)
        working.cancel()
        crowd.hang_up()

    with ThreadPoolExecutor(1) as thread:
        loading = thread.submit(uvloop.run, load())
        ready.wait()
        try:
            yield
        finally:
            enough.set()
        loading.result()


def countdowns(browser: Browser, room: BigRoom, seconds: int, targets: Targets) -> None:
    pages = []
    for name, size, error in SCREENS:
        pages.append(page := open_page(browser, size))
        page.add_init_script(WRONG_CLOCK % error)
        path = room.player_link if name == "player" else f"/t/{room.slug}/{name}"
        with page.expect_request_finished(lambda request: request.url.endswith("/time")):
            page.goto(f"http://{room.address}{path}")
    time.sleep(2)
    for page in pages:
        page.evaluate(NOTE_TURNS)
    time.sleep(seconds)
    turns = [page.evaluate("turns") for page in pages]
    for page in pages:
        page.context.close()
    faces = set.intersection(*map(set, turns))
    apart = [max(at) - min(at) for at in ([screen[face] for screen in turns] for face in faces)]
    targets.report(
        f"{len(pages)} screens turned {len(faces)} seconds: median {statistics.median(apart):.0f} "
        f"ms apart, worst {max(apart):.0f} ms",
        max(apart) < MOST_APART_MS and len(faces) >= seconds - 1,
    )


def size_of(page: Page) -> dict[str, int]:
    session = page.context.new_cdp_session(page)
    for _pass in range(3):  # nodes are freed only after their JavaScript wrappers
        session.send("HeapProfiler.collectGarbage")
    counters = session.send("Memory.getDOMCounters")
    heap = round(session.send("Runtime.getHeapUsage")["usedSize"])
    session.detach()
    counts = {"nodes": counters["nodes"], "listeners": counters["jsEventListeners"]}
    return {"heap": heap, **counts, "timers": page.evaluate("countTimers()")}


def play_a_minute(api: httpx.Client, room: BigRoom, minute: int) -> Any:
    commands: dict[str, Any] = {"/busts": {"entry_ids": [room.entry_ids.pop()]}}
    if minute % 10 == 0:
        commands["/announcements"] = {"text": f"Made-up news, number {minute}", "minutes": 1}
    if minute % 10 == 5:
        pair = {"entry_id": room.entry_ids[-1], "with_entry_id": room.entry_ids[-2]}
        commands["/seating/swap"] = pair
    return [api.post(path, json=body).raise_for_status() for path, body in commands.items()][-1]


def long_day(browser: Browser, room: BigRoom, hours: int, targets: Targets) -> None:
    """The server's clock and the page's are hurried together, as the display turns its panels."""
    page, faults, sizes = open_page(browser, TV), [], []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.add_init_script(path=Path(__file__).with_name("screens_hurried.js"))
    page.goto(f"http://{room.address}/t/{room.slug}/display?show=rotation")
    with httpx.Client(
        base_url=f"http://{room.address}/api/v1/tournaments/{room.slug}",
        headers={"Authorization": f"Bearer {room.token}"},
        trust_env=False,
        timeout=60,
    ) as api:
        for hour in range(1, hours + 1):
            samples = []
            for minute in range(60):
                state = play_a_minute(api, room, minute).json()
                for _step in range(60 // STEP_SECONDS):
                    room.move_clock_on(STEP_SECONDS)
                    page.evaluate("hurry", 1000 * STEP_SECONDS)
                if minute >= 50:
                    samples.append(size_of(page))
            sizes.append(
                {k: statistics.median_low(sample[k] for sample in samples) for k in samples[0]}
            )
            # Not by a locator, which would put Playwright's own script in the page's heap.
            shown = page.evaluate("document.querySelector('[data-show=players]').textContent")
            if not shown.startswith(f"{state['players_left']:,} "):
                faults.append(f"it showed {shown} with {state['players_left']} left")
            figures = ", ".join(f"{name} {size:,}" for name, size in sizes[-1].items())
            print(f"       Hour {hour}: {figures}", flush=True)
    grown = {name: sizes[-1][name] - sizes[0][name] for name in sizes[0]}
    figures = ", ".join(f"{name} {size:+,}" for name, size in grown.items())
    targets.report(
        f"A display from hour 1 to hour {hours}: {figures}. Faults: {faults or 'none'}",
        all(grown[name] <= most for name, most in MOST_GROWTH.items()) and not faults,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=5000)
    parser.add_argument("--entrants", type=int, default=10_000)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--hours", type=int, default=12)
    options, targets = parser.parse_args(), Targets()
    spare = options.entrants - 60 * options.hours - 2 * options.seconds - 100
    if min(options.sockets, options.seconds - 1, options.hours - 1, spare) < 1:
        parser.error("it needs a socket, two seconds, two hours, and enough entrants to bust")
    use_sqlite()
    with big_room(options.entrants) as room, chromium.launched() as browser:
        print(f"{options.sockets:,} sockets, {options.entrants:,} entrants", flush=True)
        player_page(browser, room, targets)
        with under_load(room, options.sockets):
            countdowns(browser, room, options.seconds, targets)
        long_day(browser, room, options.hours, targets)
    targets.exit()


if __name__ == "__main__":
    main()
