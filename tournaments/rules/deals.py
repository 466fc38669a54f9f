"""Three ways for the remaining players to share the remaining prizes."""

from collections.abc import Sequence
from enum import StrEnum

from engine.refusal import Invalid
from engine.translation import gettext as _
from tournaments.rules import icm
from tournaments.rules.payouts import apportion


class Method(StrEnum):
    ICM = "icm"
    CHIP_CHOP = "chip_chop"
    EVEN = "even"


def most_to_leave(prizes: Sequence[int]) -> int:
    """The most that a deal can leave to play for: the gap between first prize and second."""
    return prizes[0] - (prizes[1] if len(prizes) > 1 else 0) if prizes else 0


def quote(
    stacks: Sequence[int], prizes: Sequence[int], left: int = 0, unit: int = 1
) -> dict[Method, list[int]]:
    """Each player's amount under each method.

    `stacks` are listed largest first. `left` is kept for the winner, and the rest is shared.
    """
    if not 0 <= left <= most_to_leave(prizes):
        raise Invalid(
            _("What is left to play for cannot be more than first prize is above second.")
        )
    shared = [*prizes, *[0] * (len(stacks) - len(prizes))]
    shared[0] -= left
    total, least = sum(shared), shared[-1]
    by_chips = apportion(total - least * len(stacks), stacks, 1)
    exact = {
        Method.ICM: icm.values(stacks, shared),
        Method.CHIP_CHOP: [least + more for more in by_chips],
        Method.EVEN: apportion(total, [1] * len(stacks), 1),
    }
    return {
        method: apportion(total, amounts, unit) if total else amounts
        for method, amounts in exact.items()
    }
