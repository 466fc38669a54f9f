"""The engine beside PokerKit, and exact equity.

Usage: python -m benchmarks.engine FILE.phhs ...
"""

import gc
import platform
import sys
import time
import tomllib
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pokerkit import HandHistory

from engine import cards, equity
from engine.phh import notation
from engine.phh.files import Record
from engine.phh.replay import replay

CACHE = type(notation.parse)
ROUNDS = 5
MATCH_UPS = ("AsAh KdKc", "AsKs QhJh", "7c2d 8h3s", "AsKs QhJh 9d8d 5c4c 2s2h AdTc")


def main(paths: Sequence[str]) -> None:
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    for match_up in MATCH_UPS:
        holes = [cards.parse(hole) for hole in match_up.split()]
        slowest = max(_time_equity(holes) for _ in range(ROUNDS))
        print(f"Pre-flop equity, {match_up}: {slowest:.3f} s")
    _compare_with_pokerkit(
        [hand for path in paths for hand in tomllib.loads(Path(path).read_text()).values()]
    )


def _time_equity(holes: list[cards.Cards]) -> float:
    return _time_uncached(lambda: equity.equities(holes))


def _compare_with_pokerkit(hands: list[dict[str, Any]]) -> None:
    """Both start from TOML that is already parsed, and read each action's text themselves."""
    both = [hand for hand in hands if _pokerkit_replays(hand)]
    records = [Record("", hand) for hand in both]
    histories = [HandHistory(**hand) for hand in both]
    print(f"{len(both):,} of {len(hands):,} hands, leaving out any that PokerKit cannot replay")

    def ours() -> None:
        for record in records:
            if error := replay(record).error:
                sys.exit(error)

    def theirs() -> None:
        for history in histories:
            deque(history, maxlen=1)

    # In turns, so that a busy machine slows both alike.
    timings = [(_time_uncached(ours), _time_uncached(theirs)) for _ in range(ROUNDS)]
    our_rate, their_rate = (len(both) / min(seconds) for seconds in zip(*timings, strict=True))
    print(f"Shuffle Up: {our_rate:,.0f} hands a second")
    print(f"PokerKit:   {their_rate:,.0f} hands a second")
    print(f"Ratio:      {our_rate / their_rate:.1f}")


def _pokerkit_replays(hand: dict[str, Any]) -> bool:
    try:
        deque(HandHistory(**hand), maxlen=1)
    except (KeyError, ValueError):
        return False
    return True


def _time_uncached(work: Callable[[], object]) -> float:
    """Time the work in seconds, with the engine's caches emptied so that no earlier run helps."""
    for cached in gc.get_objects():
        if isinstance(cached, CACHE) and cached.__module__.startswith("engine."):
            cached.cache_clear()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    main(sys.argv[1:])
