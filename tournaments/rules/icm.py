"""The Independent Chip Model (Malmuth-Harville), without sampling, for a field of any size.

The model is a race. Each player's clock rings after an exponential time whose rate is their share
of the chips, and places go in the order of ringing. A player's value is then one integral over
time: the chance that their clock rings now, times the prize to expect given how many others have
rung already. The trapezoid rule on a logarithmic scale converges on it to a float's precision.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from engine.refusal import Invalid
from engine.translation import gettext as _
from tournaments.rules.payouts import apportion

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

MAX_STACKS = 2_000
MAX_CHIPS = 10**18  # the work grows with the digits between the smallest stack and the largest
_BATCH = 4_000  # players times moments worked on at once, which bounds the memory
_TAIL = 38  # a chance under e ** -38 is lost in a float's rounding


def values(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Each stack's value, in the prizes' units, adding up to the prizes exactly.

    Before it is rounded by largest remainder, a value is within one part in 10**15 of the pool at
    a final table, and one in 10**13 with 2,000 stacks. So it is the exact value, rounded up or
    down, for pools up to about 10**14 and 10**12. Stacks of zero tie for the last places.
    """
    _check(stacks, prizes)
    padded = [*prizes, *[0] * (len(stacks) - len(prizes))]
    assured = min(padded)  # everyone has this already, so it need not pass through a float
    pool = sum(padded) - assured * len(padded)
    if not pool:
        return padded
    shares = [(prize - assured) / pool for prize in padded]
    order = sorted(range(len(stacks)), key=lambda player: -stacks[player])
    live = [stacks[player] for player in order if stacks[player]]
    worth = dict(zip(live, _race(live, shares[: len(live)]), strict=True))
    if out := shares[len(live) :]:
        worth[0] = math.fsum(out) / len(out)
    weights = [max(0, int(math.ldexp(worth[stacks[player]], 100))) for player in order]
    if all(better >= worse for better, worse in pairwise(padded)):
        # Rounding error must not put a stack ahead of one that is a chip larger.
        weights = list(accumulate(weights, min))
    amounts = dict(zip(order, apportion(pool, weights, 1), strict=True))
    return [assured + amounts[player] for player in range(len(stacks))]


def _check(stacks: Sequence[int], prizes: Sequence[int]) -> None:
    if not stacks:
        raise Invalid(_("Give at least one stack."))
    if len(stacks) > MAX_STACKS:
        raise Invalid(_("Give at most {most:,} stacks.").format(most=MAX_STACKS))
    if len(prizes) > len(stacks):
        raise Invalid(
            _("There are more prizes ({prizes:,}) than stacks ({stacks:,}).").format(
                prizes=len(prizes), stacks=len(stacks)
            )
        )
    if min(stacks) < 0:
        raise Invalid(_("A stack cannot be negative."))
    if min(prizes, default=0) < 0:
        raise Invalid(_("A prize cannot be negative."))
    if not any(stacks):
        raise Invalid(_("At least one player must have chips."))
    if max(stacks) > MAX_CHIPS:
        raise Invalid(_("A stack can be at most {most:,} chips.").format(most=MAX_CHIPS))


def _race(stacks: Sequence[int], prizes: Sequence[float]) -> list[float]:
    """Each stack's value. The stacks are above zero and largest first, with one prize for each."""
    import numpy as np  # imported late, so that a server starts without loading it

    total = sum(stacks)
    rates = np.array([stack / total for stack in stacks])
    ladder = np.array(prizes)
    paid = max((place for place, prize in enumerate(prizes, 1) if prize), default=0)
    # The moment of the k-th ring is known to about one part in sqrt(k), and steps must be finer.
    step = 0.7 / math.sqrt(paid + 16)
    nodes = np.arange(math.floor(-3.6 / step), math.log(_TAIL / rates[-1]) / step + 2) * step
    squeeze = np.exp(-nodes)  # spends fewer steps near time zero, where little happens
    times, widths = np.exp(nodes - squeeze), (1 + squeeze) * step
    sums = np.zeros(len(stacks))
    batch = _BATCH // len(stacks)
    for start in range(0, len(nodes), batch):
        rung = int(np.count_nonzero(rates * times[start] > _TAIL))  # clocks sure to have rung
        if rung >= paid:
            break
        exposure = np.multiply.outer(rates[rung:], times[start : start + batch])
        ringing = exposure * np.exp(-exposure) * widths[start : start + batch]
        sums[rung:] += (ringing * _expected_prizes(exposure, ladder[rung:])).sum(axis=1)
    return [float(value) for value in sums]


def _expected_prizes(
    exposure: "NDArray[float64]", prizes: "NDArray[float64]"
) -> "NDArray[float64]":
    """What each player (a row) can expect if their clock rings at each time (a column).

    Exposure is rate times time. The chances that 0, 1, 2... others have rung are the coefficients
    of the product of the others' `1 - rung + rung * z`. It is evaluated at roots of unity, where
    leaving one player out is one division, and all but a few dozen values are too small to matter.
    """
    import numpy as np

    rung = -np.expm1(-exposure)
    mean, variance = rung.sum(axis=0), (rung * (1 - rung)).sum(axis=0)
    # Bernstein's inequality: the count of rings is never further than this from its mean.
    reach = _TAIL / 3 + math.sqrt((_TAIL / 3) ** 2 + 2 * _TAIL * variance.max())
    fewest, most = int(mean[0] - 1 - reach), int(mean[-1] + reach)
    counts = np.arange(max(0, fewest), min(len(prizes), most + 1))
    if not prizes[counts].any():
        return np.zeros(exposure.shape)
    size = len(counts) | 1  # odd, so that z is never -1, where a factor can be zero
    wrapped = np.zeros(size)
    wrapped[counts % size] = prizes[counts]
    angles = np.arange(size // 2 + 1) * (2 * math.pi / size)
    angles = angles[(variance.min() - 0.25) * (1 - np.cos(angles)) < _TAIL]
    factors = np.multiply.outer(rung, np.expm1(1j * angles))
    factors += 1
    spectrum = np.fft.rfft(wrapped)[: len(angles)] * factors.prod(axis=0) / size
    spectrum[:, 1:] *= 2  # each stands for its conjugate too
    expected: NDArray[float64] = np.divide(spectrum, factors, out=factors).real.sum(axis=2)
    return expected
