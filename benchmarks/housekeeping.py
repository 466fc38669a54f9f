"""How long the chores of an old installation hold up tonight's commands."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from benchmarks.running import Running
from benchmarks.targets import Targets

MOST_MS = 200


def worst_wait(tonight: Running, chore: Callable[[], object]) -> tuple[float, float]:
    """The chore's seconds, and the slowest of the sales and busts beside it in milliseconds."""
    waits: list[float] = []
    began = time.perf_counter()
    with ThreadPoolExecutor(1) as director:
        doing = director.submit(chore)
        while not (waits and doing.done()):
            for command in (tonight.sell, tonight.bust):
                sent = time.perf_counter()
                command()
                waits.append(1000 * (time.perf_counter() - sent))
                time.sleep(0.05)
        doing.result()
    return time.perf_counter() - began, max(waits)


def measure(tonight: Running, regular: int, others: list[int], targets: Targets) -> None:
    site, (erased, kept, duplicate) = tonight.site, others
    chores: dict[str, Callable[[], object]] = {
        "Nothing": lambda: time.sleep(5),
        "Finding duplicates": lambda: site.get("/players/duplicates"),
        "Merging": lambda: site.post(f"/players/{kept}/merge", duplicate_id=duplicate),
        "Erasing": lambda: site.post(f"/players/{erased}/erase"),
        "Erasing the regular": lambda: site.post(f"/players/{regular}/erase"),
        "A backup": lambda: site.api.get("/backups/now").raise_for_status(),
    }
    for name, chore in chores.items():
        seconds, worst = worst_wait(tonight, chore)
        targets.report(
            f"{name} for {seconds:.1f} s: a command took {worst:.0f} ms at worst", worst < MOST_MS
        )
