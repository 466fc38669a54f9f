"""The fact that records an undo, and the rule for who may undo what."""

from typing import Any

from accounts.actors import Actor
from accounts.models import Role
from tournaments.log.facts import KINDS, Fact, SeatingFact, fact_of
from tournaments.log.run import Run
from tournaments.models import Account, Event
from tournaments.state.totals import MOVED, gains


class Undone(Fact):
    """It has no touch keys, because an undo and the event that it reverses cancel out."""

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
            "moved_back": len({move.occupant for changes in moves for move in changes}),
        }


def may_undo(actor: Actor, event: Event) -> bool:
    """Whether this actor may undo the event.

    A director may undo anything, and a dealer only what they did themselves. Other staff may undo
    what their role did, and the floor also what dealers did.
    """
    if not KINDS[event.kind].undoable or fact_of(event).why_not_undoable():
        return False
    if actor.role is Role.DEALER:
        return event.link_id == actor.link_id
    floor_over_dealer = actor.role is Role.FLOOR and event.role == Role.DEALER
    return floor_over_dealer or actor.role in (Role.DIRECTOR, event.role)
