"""Pot odds, effective stack and stack to pot, for looking back at a decision."""

from typing import NamedTuple

from engine.visibility import PublicView


class Odds(NamedTuple):
    pot_odds: float | None  # the call as a share of what it could win; None with nothing to call
    effective_stack: int  # the most that this player can still lose
    stack_to_pot: float


def at_decision(view: PublicView) -> Odds | None:
    if view.turn is None or view.options is None:
        return None
    player, call = view.player(view.turn), view.options.call
    others = [other for other in view.players if other is not player]
    most_opposed = max(other.bet + other.stack for other in others if other.live) - player.bet
    # A player who calls all-in for less cannot win what others bet above that.
    pot = view.pot - sum(max(0, other.bet - player.bet - player.stack) for other in others)
    effective = min(player.stack, most_opposed)
    return Odds(call / (pot + call) if call else None, effective, effective / pot)
