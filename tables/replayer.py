"""A finished hand step by step, with the pot odds and stack depth at each decision."""

from collections.abc import Callable, Sequence

from pydantic import BaseModel, Field

from engine import history, odds
from engine.history import Names
from engine.state import Hand
from engine.visibility import View, holes_in, public_part
from tables.hand_snapshots import HandSnapshot, hand_snapshot


class Sums(BaseModel):
    pot_odds: float | None = Field(description="The call as a share of what it could win")
    effective_stack: int
    stack_to_pot: float


class Moment(BaseModel):
    hand: HandSnapshot
    sums: Sums | None = Field(description="For the player to act")


class Replayer(BaseModel):
    moments: list[Moment]
    history: str


def replayer(
    states: Sequence[Hand],
    view_of: Callable[[Hand], View],
    names: Names,
    title: str = "",
    with_sums: bool = True,
    notes: Sequence[tuple[int, str]] = (),
) -> Replayer:
    # A dealer who enters a card adds a state but no step, so keep the last state of each step.
    last = states[-1]
    steps = {len(hand.log): hand for hand in states}.values()
    ending = view_of(last)
    holes = holes_in(ending)
    moments = []
    for hand in steps:
        view = view_of(_with_cards_from(hand, last))
        snapshot = hand_snapshot(view, names)
        for player in snapshot.players:  # a hand that was shown in the end is face up throughout
            player.cards = holes[player.seat]
        sums = odds.at_decision(public_part(view)) if with_sums else None
        moments.append(Moment(hand=snapshot, sums=Sums(**sums._asdict()) if sums else None))
    return Replayer(moments=moments, history=history.text(ending, names, title, notes))


def _with_cards_from(hand: Hand, last: Hand) -> Hand:
    """An earlier state of the hand, with the cards that were only entered later."""
    boards = zip(hand.boards, last.boards, strict=False)
    return hand._replace(
        hidden=last.hidden, boards=tuple(final[: len(so_far)] for so_far, final in boards)
    )
