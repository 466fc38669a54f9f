"""The lobby and the worker's sweep with 30 tournaments running, beside those with one.

Usage: python -m benchmarks.busy_house [--rounds 60]

With DATABASE_URL and REDIS_URL, it makes its own databases there.
"""

import argparse
from contextlib import ExitStack

from benchmarks.installations import WITH_EXTRA_VIEWS, scratch
from benchmarks.members import made_up
from benchmarks.running import Running
from benchmarks.targets import Targets
from benchmarks.turns import Timings

FEW, MANY, MOST_TIMES = 1, 30, 2


def take_a_turn(timings: Timings, events: list[Running], turn: int) -> None:
    """One of the tournaments has changed since the last turn."""
    event = events[turn % len(events)]
    event.sell()
    timings.time(("The lobby", len(events)), lambda: event.site.browser.get("/").raise_for_status())
    timings.time(
        ("The sweep", len(events)), lambda: event.site.api.get("/sweep").raise_for_status()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    rounds, timings, targets = parser.parse_args().rounds, Timings(), Targets()
    players = [name for name, _number in made_up(50)]
    with ExitStack() as stack:
        houses = []
        for count in (FEW, MANY):
            site = stack.enter_context(stack.enter_context(scratch()).serving(WITH_EXTRA_VIEWS))
            houses.append([Running(site, players, f"Event {n + 1}") for n in range(count)])
        for turn in range(rounds + 1):
            for events in houses:
                take_a_turn(timings, events, turn)
    for name in ("The lobby", "The sweep"):
        few, many = timings.median((name, FEW)), timings.median((name, MANY))
        figures = f"{many:.1f} ms against {few:.1f}, or {many / few:.1f} times"
        targets.report(f"{name}: {figures}", many <= MOST_TIMES * few)
    targets.exit()


if __name__ == "__main__":
    main()
