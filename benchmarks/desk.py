"""How long the desk takes over a known player: from the first key to seated, charged, slip ready.

Usage: python -m benchmarks.desk [--entered 900] [--directory 100000] [--sales 20]

It starts a real server on loopback, with a scratch SQLite database of made-up players, and drives
Chromium (on PATH, or its path in CHROMIUM). Typing is at 8 keys a second, and is part of the time.
"""

import argparse
import re
import statistics
import time
from collections.abc import Iterator
from itertools import islice

from playwright.sync_api import Page

from benchmarks import chromium
from benchmarks.members import Member, made_up
from benchmarks.processes import scratch_installation, serving, use_sqlite

TYPING_MS = 125


def prepare(members: list[Member], entered: int) -> str:
    """Fill the directory and seat a tournament. Return a cashier's link to its desk."""
    from accounts.actors import SYSTEM
    from accounts.callers import Caller
    from accounts.models import Role, StaffLink
    from players import directory
    from players.files.rosters import RosterLine
    from tournaments.desk.commands import entries
    from tournaments.log.body import Selling
    from tournaments.rules.presets import PRESETS
    from tournaments.seating.commands import seats
    from tournaments.setup.commands import settings

    lines = [RosterLine(0, name, member_number=number) for name, number in members]
    directory.add_all(list(map(directory.new_player, lines)))
    caller, casino = Caller(SYSTEM), PRESETS["casino"]
    slug = settings.create_tournament(caller, casino.terms, casino.levels)["slug"]
    entries.enter_roster(caller, slug, Selling(), lines[:entered])
    seats.draw_seats(caller, slug)
    link = StaffLink.objects.create(label="Cashier", role=Role.CASHIER)
    return f"{link.get_absolute_url()}?next=/t/{slug}/desk"


def sell(page: Page, name: str, keys: str, delay: int) -> tuple[float, float]:
    """Sell an entry. Return the seconds until its slip shows, from the first key and from Enter."""
    began = time.perf_counter()
    page.keyboard.type(keys, delay=delay)
    entered = time.perf_counter()
    page.keyboard.press("Enter")
    slip = page.locator("#slip .slip", has_text=re.compile(f"{name}.*Table.*Paid", re.S))
    page.evaluate(
        """(name) => new Promise(function look(done) {
          if (document.querySelector("#slip h2")?.textContent === name) done();
          else requestAnimationFrame(() => look(done));
        })""",
        name,
    )
    ready = time.perf_counter()
    assert slip.count() == 1
    return ready - began, ready - entered


def measure(page: Page, queue: Iterator[Member], sales: int) -> None:
    ways = {
        "Card scanned": (";{number}?", 0),
        "Number typed": ("{number}", TYPING_MS),
        "Name typed": ("{name}", TYPING_MS),
    }
    for way, (keys, delay) in ways.items():
        timings = [
            sell(page, name, keys.format(name=name, number=number), delay)
            for name, number in islice(queue, sales)
        ]
        whole, after_enter = zip(*timings, strict=True)
        print(
            f"{way}: median {statistics.median(whole):.2f} s, worst {max(whole):.2f} s; "
            f"after Enter, median {statistics.median(after_enter):.2f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entered", type=int, default=900)
    parser.add_argument("--directory", type=int, default=100_000)
    parser.add_argument("--sales", type=int, default=20)
    options = parser.parse_args()
    members = made_up(options.directory)
    if (
        min(options.entered - 1, options.sales, len(members) - options.entered - 3 * options.sales)
        < 1
    ):
        parser.error("it needs two entered, a sale, and a directory with players for them all")
    use_sqlite()
    with scratch_installation():
        desk = prepare(members, options.entered)
        print(f"{options.entered:,} entered, {len(members):,} in the directory")
        with serving() as address, chromium.launched() as browser:
            page = browser.new_page()
            page.goto(f"http://{address}{desk}")
            measure(page, iter(members[options.entered :]), options.sales)


if __name__ == "__main__":
    main()
