"""The button and the blinds: where they go next, who is dealt in, and what each seat is called."""

from bisect import bisect
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from engine.refusal import Invalid, Refused
from engine.translation import gettext as _


@dataclass(frozen=True, slots=True)
class Positions:
    """The button and the blinds for one hand. Seats are numbered clockwise from 1."""

    button: int  # an empty seat if the button is dead
    small_blind: int | None  # None if the small blind is dead
    big_blind: int
    waiting: tuple[int, ...] = ()  # arrivals between the button and the small blind


def clockwise(seats: Iterable[int], after: int) -> list[int]:
    """The seats in clockwise order from the left of seat `after`, which itself comes last."""
    ordered = sorted(seats)
    cut = bisect(ordered, after)
    return ordered[cut:] + ordered[:cut]


def first_positions(seats: Collection[int], button: int) -> Positions:
    """The positions for a table's first hand, or after the floor has placed the button."""
    _check_enough(seats)
    order = clockwise(seats, button)
    if len(order) == 2:
        return Positions(button=order[1], small_blind=order[1], big_blind=order[0])
    return Positions(button, small_blind=order[0], big_blind=order[1])


def next_positions(
    last: Positions,
    seats: Collection[int],
    table_size: int,
    arrivals: Collection[int] = (),
    balanced: Collection[int] = (),
) -> Positions:
    """The dead-button rule: the big blind moves on one player, and the rest follow it.

    `seats` are all that are occupied now. `arrivals` were taken since the last deal, and `balanced`
    are those of them that were filled by balancing, whose players never start in the small blind.
    TDA 2026 rules 9-A, 12-A, 34 and 36.
    """
    _check_enough(seats)
    if max(seats) > table_size:
        raise Invalid(_("This table has no seat {seat}.").format(seat=max(seats)))
    small_blind_seat = last.big_blind  # whether or not anybody posts a small blind there
    big_blind = (
        small_blind_seat if small_blind_seat in balanced else clockwise(seats, small_blind_seat)[0]
    )
    if len(seats) == 2:
        (other,) = set(seats) - {big_blind}
        return Positions(button=other, small_blind=other, big_blind=big_blind)

    small_blind = (
        small_blind_seat if small_blind_seat in seats and small_blind_seat != big_blind else None
    )
    button = last.small_blind
    if button is None or button not in seats or button in arrivals:
        # A dead button moves to the seat just before the small blind, so every arrival can play.
        return Positions(small_blind_seat - 1 or table_size, small_blind, big_blind)
    order = clockwise({*seats, small_blind_seat}, button)
    waiting = order[: order.index(small_blind_seat)]
    if button == big_blind or len(seats) - len(waiting) < 3:
        # Three are seated, so play must not be heads-up: the last arrival takes the button.
        return Positions(waiting[-1], small_blind, big_blind)
    return Positions(button, small_blind, big_blind, tuple(waiting))


def position_names(seats: Collection[int], positions: Positions) -> dict[int, str]:
    """Each dealt-in seat's position, such as "UTG". Heads-up, the small blind is called "BTN"."""
    blinds = (positions.small_blind, positions.big_blind)
    # A dead button keeps its name, so that the last player to act is the cut-off.
    order = clockwise({*seats, positions.button}, positions.big_blind)
    others = [seat for seat in order if seat not in blinds]
    names = dict(zip(others, _names_after_the_blinds(len(others)), strict=True))
    names[positions.big_blind] = "BB"
    if positions.small_blind is not None:
        names[positions.small_blind] = "BTN" if positions.small_blind == positions.button else "SB"
    return {seat: names[seat] for seat in seats}


def _names_after_the_blinds(count: int) -> list[str]:
    if count < 2:
        return ["BTN"] * count
    late = ["MP", "LJ", "HJ", "CO", "BTN"][-min(count - 1, 5 if count > 6 else 4) :]
    return ["UTG", *(f"UTG+{n}" for n in range(1, count - len(late))), *late]


def _check_enough(seats: Collection[int]) -> None:
    if len(seats) < 2:
        raise Refused(_("A hand needs at least two players."))
