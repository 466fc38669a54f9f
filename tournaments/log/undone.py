"""The event that records an undo, and who may undo what."""

from typing import Any

from accounts.actors import Actor
from accounts.models import Role
from tournaments.log.facts import KINDS, Fact, SeatingFact, fact_of
from tournaments.log.run import Run
from tournaments.models import Account, Event
from tournaments.state.totals import MOVED, gains


class Undone(Fact):
    """It touches nothing, because it and its event cancel out."""

    kind = "undone"
    undoable = False
    play_resumed: bool = False

    def answer(self, run: Run) -> dict[str, Any]:
        undos = [event for event in run.events if event.undoes_id]
        rows = run.tournament.ledger.filter(event__in=undos).exclude(method="")
        by_method = gains([Account.TILL], rows.values_list("method", *MOVED))
        facts = [fact_of(event.undoes) for event in undos if event.undoes]
        moves = [fact.seats.changes_of_seat for fact in facts if isinstance(fact, SeatingFact)]
        return {
            "undone": [event.undoes_id for event in undos],
            "refund_minor": by_method.total(),
            "refunds": {method: amount for method, amount in by_method.items() if amount},
            "moved_back": len({move.occupant for each in moves for move in each}),
        }


def may_undo(actor: Actor, event: Event) -> bool:
    """A director may undo anything; a dealer, their own; other staff, what their role did."""
    if not KINDS[event.kind].undoable or fact_of(event).why_final():
        return False
    if actor.role is Role.DEALER:
        return event.link_id == actor.link_id
    dealers = actor.role is Role.FLOOR and event.role == Role.DEALER
    return dealers or actor.role in (Role.DIRECTOR, event.role)
