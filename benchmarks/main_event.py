"""What staff wait for with 10,000 entrants, beside what they wait for with 100.

Usage: python -m benchmarks.main_event [--entrants 10000] [--rounds 40] [--out PERCENT]

Each tournament has a real server on loopback and a scratch data folder. With DATABASE_URL and
REDIS_URL both are added to that database. The players are made up.
"""

import argparse
import os
import secrets
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from random import Random
from typing import Any

import httpx

from benchmarks.members import made_up
from benchmarks.processes import director_token, serving
from benchmarks.running import LEVELS
from benchmarks.targets import Targets

SMALL = 100
MOST_MS, MOST_TIMES, MOST_SECONDS = 100, 1.5, 10
PAGES = """
console floor desk tick-in players players?q=jun players?page=2 players/names seating moves rule
record chips/audit chips/race structure payouts deal bounties add-ons cage receipts settle-up
flights bags places log ledger share settings settings/prices tables/1/dealer matches/bust?q=jun
matches/desk?q=jun sheets/table/1 sheets/player/{entry} sheets/bust/{entry} sheets/move/{entry}
sheets/account/{entry}
"""


class Tournament:
    """A tournament on a server of its own, with the timings of the requests made to it."""

    def __init__(self, stack: ExitStack, entrants: int) -> None:
        os.environ["SHUFFLEUP_DATA"] = stack.enter_context(tempfile.TemporaryDirectory())
        token, address = director_token(), stack.enter_context(serving())
        options: dict[str, Any] = {"timeout": 120, "trust_env": False}
        bearer = {"Authorization": f"Bearer {token}"}
        self.api = httpx.Client(base_url=f"http://{address}/api/v1", headers=bearer, **options)
        self.browser = httpx.Client(base_url=f"http://{address}", **options)
        self.browser.get(self.post("/staff/links", label="Director", role="director")["path"])
        terms = {"starting_chips": 60_000, "buy_in_minor": 930_000, "fee_minor": 70_000}
        self.slug = self.post("/tournaments", name="Main Event", levels=LEVELS, **terms)["slug"]
        self.path, self.entrants, self.rng = f"/tournaments/{self.slug}", entrants, Random(0)
        self.timings: dict[str, list[float]] = defaultdict(list)
        self.still_in: list[int] = []

    def post(self, path: str, **body: Any) -> Any:
        return self.api.post(path, json=body).raise_for_status().json()

    def timed(self, name: str, client: httpx.Client, method: str, path: str, **more: Any) -> Any:
        began = time.perf_counter()
        answer = client.request(method, path, **more).raise_for_status()
        self.timings[name].append(1000 * (time.perf_counter() - began))
        return answer

    def command(self, name: str, action: str, /, **body: Any) -> Any:
        key = {"Idempotency-Key": secrets.token_hex()}
        path = f"{self.path}/{action}"
        return self.timed(name, self.api, "POST", path, json=body, headers=key).json()

    def seat_everyone(self) -> tuple[float, float]:
        """Import and seat the field. Return the seconds that the import and the draw took."""
        roster = "\n".join(["name", *(name for name, _number in made_up(self.entrants))])
        self.timed("import", self.api, "POST", f"{self.path}/entries/import", content=roster)
        self.command("draw", "draw")
        self.post(f"{self.path}/clock/start")
        for offset in range(0, self.entrants, 1000):
            page = self.api.get(f"{self.path}/entries", params={"limit": 1000, "offset": offset})
            self.still_in += [entry["id"] for entry in page.json()["items"]]
        self.rng.shuffle(self.still_in)
        return self.timings.pop("import")[0] / 1000, self.timings.pop("draw")[0] / 1000

    def play_down(self, percent: int) -> None:
        for _hand in range(self.entrants * percent // 1000):
            self.post(f"{self.path}/busts", entry_ids=[self.still_in.pop() for _ in range(10)])
            self.balance()

    def balance(self) -> None:
        while (due := self.api.get(f"{self.path}/seating/proposal").json())["kind"] != "none":
            self.post(f"{self.path}/seating/apply", proposal_id=due["id"])

    def give_commands(self) -> None:
        """Time each command. One player enters and one busts, so the field keeps its size."""
        entered = self.command("register", "entries", name=f"Guest {secrets.token_hex(4)}")
        self.still_in.insert(self.rng.randrange(1, len(self.still_in)), entered["id"])
        self.command("bust", "busts", entry_ids=[self.still_in.pop()])
        mistake = self.command("bust", "busts", entry_ids=[self.still_in[-1]])
        self.timed("proposal", self.api, "GET", f"{self.path}/seating/proposal")
        self.command("undo", f"events/{mistake['event_id']}/undo")
        self.balance()

    def open(self, page: str) -> None:
        path = f"/t/{self.slug}/{page.format(entry=self.still_in[0])}"
        self.timed(page, self.browser, "GET", path)


def yardstick() -> float:
    """Milliseconds for a fixed sum, to tell a slow machine from a slow server."""
    began = time.perf_counter()
    sum(n * n for n in range(1_000_000))
    return 1000 * (time.perf_counter() - began)


def compare(small: Tournament, big: Tournament, rounds: int, targets: Targets) -> None:
    """The two take turns, so that a change in the machine's speed falls on both."""
    sums = []
    for turn in range(rounds + 1):
        sums.append(yardstick())
        for tournament in (small, big):
            tournament.give_commands()
        for page in PAGES.split():
            for tournament in (small, big):
                tournament.open(page)
        if not turn:  # the first round also compiles the templates, so it is not counted
            small.timings.clear()
            big.timings.clear()
    usual = statistics.median(sums)
    print(f"{'':7}A fixed sum took {min(sums):.0f} to {max(sums):.0f} ms, median {usual:.0f}")
    print(f"{'':7}{'Median, ms':24}{small.entrants:7,}{big.entrants:8,}   times    p95")
    for name, timings in big.timings.items():
        few, many = statistics.median(small.timings[name]), statistics.median(timings)
        p95 = statistics.quantiles(timings, n=20, method="inclusive")[-1]
        figures = f"{name:24}{few:7.0f}{many:8.0f}{many / few:8.1f}{p95:7.0f}"
        targets.report(figures, many <= MOST_TIMES * few and p95 < MOST_MS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--entrants", type=int, default=10_000, choices=range(100, 20_001), metavar="N"
    )
    parser.add_argument("--rounds", type=int, default=40, choices=range(2, 1001), metavar="N")
    parser.add_argument("--out", type=int, default=0, choices=range(91), metavar="PERCENT")
    options, targets = parser.parse_args(), Targets()
    os.environ.setdefault("SECRET_KEY", secrets.token_hex())  # both may share one database
    with ExitStack() as stack:
        small, big = Tournament(stack, SMALL), Tournament(stack, options.entrants)
        small.seat_everyone()
        for name, seconds in zip(("Import", "Draw"), big.seat_everyone(), strict=True):
            targets.report(f"{name}: {seconds:.1f} s", seconds < MOST_SECONDS)
        for tournament in (small, big):
            tournament.play_down(options.out)
        compare(small, big, options.rounds, targets)
    targets.exit()


if __name__ == "__main__":
    main()
