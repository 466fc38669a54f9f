"""ICM beside PokerKit at a final table, and alone on big fields.

Usage: python -m benchmarks.icm
"""

import platform
import random
import resource
import sys
import time
from collections.abc import Callable
from functools import partial

from pokerkit import calculate_icm

from tournaments.rules import icm, payouts

ROUNDS = 5
LEAST_RATIO = 100
MOST_SECONDS = 1
MOST_MEGABYTES = 500


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    first = _seconds(partial(icm.values, [2, 1], [1]))
    print(f"The first call, which imports numpy: {first:.2f} s")
    ratio = _compare_with_pokerkit()
    seconds = _big_field("1,000 players, 150 paid", _stacks(1_000), 150)
    megabytes = _peak_megabytes()
    _big_field("2,000 players, all paid", _stacks(2_000), 2_000)
    lopsided = [icm.MAX_CHIPS, *(stack % 9 + 1 for stack in _stacks(1_999))]
    _big_field("The same, with the widest stacks allowed", lopsided, 2_000)
    if ratio < LEAST_RATIO or seconds >= MOST_SECONDS or megabytes >= MOST_MEGABYTES:
        sys.exit("A target was missed.")


def _compare_with_pokerkit() -> float:
    stacks, prizes = _stacks(9), _prizes(9)

    def ours() -> list[int]:
        return icm.values(stacks, prizes)

    def theirs() -> list[float]:
        return list(calculate_icm(prizes, stacks))

    if any(abs(our - their) >= 1 for our, their in zip(ours(), theirs(), strict=True)):
        sys.exit("The two disagree.")
    # In turns, so that a busy machine slows both alike.
    timings = [(_seconds(ours), _seconds(theirs)) for _ in range(ROUNDS)]
    our_time, their_time = min(our for our, _ in timings), min(their for _, their in timings)
    print(f"9 players, all paid: {our_time * 1000:.2f} ms")
    print(f"PokerKit: {their_time * 1000:.0f} ms, so {their_time / our_time:,.0f} times as long")
    return their_time / our_time


def _big_field(title: str, stacks: list[int], paid: int) -> float:
    work = partial(icm.values, stacks, _prizes(paid))
    slowest = max(_seconds(work) for _ in range(ROUNDS))
    print(f"{title}: {slowest:.2f} s, peak memory {_peak_megabytes():.0f} MB")
    return slowest


def _stacks(players: int) -> list[int]:
    rng = random.Random(players)
    return [round(rng.lognormvariate(11, 1)) for _ in range(players)]


def _prizes(paid: int) -> list[int]:
    entries = paid * 100 // payouts.PERCENT_PAID
    return payouts.automatic(entries, entries * 100_000, 100_000, 100)


def _peak_megabytes() -> float:
    """The whole process's peak so far. macOS counts in bytes, and Linux in kilobytes."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if platform.system() == "Darwin" else 2**10)


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
