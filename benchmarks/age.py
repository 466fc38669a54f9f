"""Every page and route after five years, beside the same on an installation's first night.

Usage: python -m benchmarks.age [--nights 2000] [--past FOLDER] [--rounds 5] [--only PATTERN]

The last release plays the past nights, which takes a quarter of an hour, and today's code upgrades
its data folder. `--past` keeps both folders for the next run. With DATABASE_URL and REDIS_URL, the
past is restored to a new database there.
"""

import argparse
import re
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from benchmarks import housekeeping, release
from benchmarks.installations import Clients, Installation, scratch
from benchmarks.members import made_up
from benchmarks.past_nights import FIELD, REGULAR, play_night, play_years
from benchmarks.running import Running
from benchmarks.targets import Targets
from benchmarks.turns import Timings

MOST_TIMES = 3
WHOLE_DATABASE = "/backups/now"  # timed among the chores instead
SEARCHES = ("/directory?q=jun", "/t/{slug}/matches/desk?q=jun", "/api/v1/players?q=jun")
# On the aged installation, season 1 is in a league with five years of seasons.
OF_AN_OLD_LEAGUE = ("/seasons/1/", "/seasons/1/all-time")


def timed(label: str, work: Callable[[], object]) -> None:
    began = time.perf_counter()
    work()
    print(f"{'':7}{label}: {time.perf_counter() - began:.0f} s", flush=True)


def build_the_past(folder: Path, nights: int) -> Installation:
    released, upgraded = folder / "released", Installation(folder / "upgraded")
    if not released.exists():
        with release.unpacked() as code, Installation(released, code=code).serving() as site:
            play_years(site, nights)
    if not upgraded.folder.exists():
        shutil.copytree(released, upgraded.folder, ignore=shutil.ignore_patterns("backups"))
        timed("Upgrading, with its backup", partial(upgraded.run, "migrate"))
        upgraded.call("move_into_the_past")
    return upgraded


def copy_into(aged: Installation, past: Installation) -> None:
    if aged.database_url:
        past.run("backup", file := aged.folder / "past.shuffleup")
        aged.run("restore", file)
        aged.call("analyse")
    else:
        ignore = shutil.ignore_patterns("backups")
        shutil.copytree(past.folder, aged.folder, ignore=ignore, dirs_exist_ok=True)


@dataclass
class Today:
    """What both installations have: a new league's first night, and a tournament in play."""

    site: Clients

    def __post_init__(self) -> None:
        site, players = self.site, [f"{name} Junior" for name, _number in made_up(FIELD)]
        league = site.post("/leagues", name="New league", public=True)
        last = play_night(site, "Last night", [*players[1:], REGULAR], datetime.now(UTC))
        season = league["seasons"][0]["id"]
        night = site.post(f"/seasons/{season}/nights", tournament=last)
        self.tonight = Running(site, players)
        self.regular, other = (
            site.get("/players", q=name)["items"][0]["id"] for name in (REGULAR, players[1])
        )
        site.browser.get(site.post(f"/players/{self.regular}/pass")["link"])
        self.values = {"slug": self.tonight.slug, "league": league["slug"], "season_id": season}
        self.values |= {"night_id": night["id"], "player_id": self.regular, "other_id": other}
        self.values |= {"entry_id": self.tonight.still_in[0], "number": 1}

    def address(self, route: str) -> str:
        route = route.replace("leagues/{slug}", "leagues/{league}")
        route += "?duplicate_id={other_id}" * route.endswith("v1/players/{player_id}/merge")
        return route.format_map(self.values)

    def answers(self, route: str) -> bool:
        try:
            address = self.address(route)
        except (KeyError, ValueError, IndexError):  # it needs something that is not here
            return False
        bearer = self.site.api.headers if route.startswith("/api/") else {}
        return self.site.browser.get(address, headers=bearer).is_success


def compare(fresh: Today, aged: Today, routes: list[str], rounds: int, targets: Targets) -> None:
    timings, ratios = Timings(), {}
    routes = [route for route in routes if fresh.answers(route) and aged.answers(route)]
    for route in routes:
        for _round in range(rounds + 1):
            timings.time(("fresh", route), partial(fresh.answers, route))
            timings.time(("aged", route), partial(aged.answers, route))
        ratios[route] = timings.median(("aged", route)) / timings.median(("fresh", route))
    for route in sorted(routes, key=ratios.__getitem__):
        figures = (
            f"{timings.median(('fresh', route)):5.0f}{timings.median(('aged', route)):6.0f} ms"
        )
        targets.report(f"{figures}{ratios[route]:6.1f} times  {route}", ratios[route] <= MOST_TIMES)
    within = sum(ratio <= MOST_TIMES for ratio in ratios.values())
    print(f"{'':7}{within} of {len(ratios)} are within {MOST_TIMES} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=2000)
    parser.add_argument("--past", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", metavar="PATTERN", help="time only these routes, and the chores")
    options, targets = parser.parse_args(), Targets()
    with ExitStack() as stack:
        folder = options.past or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        fresh, aged = stack.enter_context(scratch()), stack.enter_context(scratch())
        copy_into(aged, build_the_past(folder.resolve(), options.nights))
        routes = [*aged.call("print_routes").split(), *SEARCHES, *OF_AN_OLD_LEAGUE]
        routes = [r for r in routes if re.search(options.only or "", r) and WHOLE_DATABASE not in r]
        with fresh.serving() as new, aged.serving() as old:
            first_night, today = Today(new), Today(old)
            compare(first_night, today, routes, options.rounds, targets)
            others = [player["id"] for player in old.get("/players", limit=3, offset=1000)["items"]]
            housekeeping.measure(today.tonight, today.regular, others, targets)
        if not options.only:
            busy, _one, idle, written = aged.call("roll_twice").split()
            figures = f"{float(busy):.0f} s of processor time, and {float(idle):.2f} s when idle"
            targets.report(f"A rolling backup: {figures}", written == "0")
            timed("verify", partial(aged.run, "verify"))
    targets.exit()


if __name__ == "__main__":
    main()
