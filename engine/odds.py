"""The arithmetic of a decision, for looking back at a hand."""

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
    reach = max(other.bet + other.stack for other in others if other.live) - player.bet
    # Whatever was bet beyond a short call is not the caller's to win.
    pot = view.pot - sum(max(0, other.bet - player.bet - player.stack) for other in others)
    effective = min(player.stack, reach)
    return Odds(call / (pot + call) if call else None, effective, effective / pot)
