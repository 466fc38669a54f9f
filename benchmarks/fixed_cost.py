"""A sale, a bust and the console, beside the last release's and beside a bare Django view.

Usage: python -m benchmarks.fixed_cost [--rounds 100]

It needs the git history. With DATABASE_URL and REDIS_URL, it makes its own databases there.
"""

import argparse
from contextlib import ExitStack
from functools import partial

from benchmarks import release
from benchmarks.installations import WITH_EXTRA_VIEWS, scratch
from benchmarks.members import made_up
from benchmarks.running import Running
from benchmarks.targets import Targets
from benchmarks.turns import Timings

ENTRANTS, TIMES_AS_FAST = 100, 2
# The console comes last, so that it is always drawn for a new version.
ACTIONS = {"A sale": Running.sell, "A bust": Running.bust, "The console": Running.open_console}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    rounds, timings, targets = parser.parse_args().rounds, Timings(), Targets()
    players = [name for name, _number in made_up(ENTRANTS)]
    with ExitStack() as stack:
        released = stack.enter_context(scratch(stack.enter_context(release.unpacked())))
        current = stack.enter_context(scratch())
        then = Running(stack.enter_context(released.serving()), players)
        now = Running(stack.enter_context(current.serving(WITH_EXTRA_VIEWS)), players)
        for _round in range(rounds + 1):
            for name, action in ACTIONS.items():
                for event in (then, now):
                    timings.time((name, event), partial(action, event))
            timings.time("floor", lambda: now.site.api.post("/floor").raise_for_status())
            then.balance()
            now.balance()
    print(f"{'':7}The floor: {(floor := timings.median('floor')):.1f} ms")
    for name in ACTIONS:
        old, new = timings.median((name, then)), timings.median((name, now))
        figures = f"{old / new:.2f} times as fast, and {new / floor:.1f} times the floor"
        targets.report(
            f"{name}: {new:.1f} ms against {old:.1f}; {figures}", old >= TIMES_AS_FAST * new
        )
    targets.exit()


if __name__ == "__main__":
    main()
