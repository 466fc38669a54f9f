"""Claiming a move or break, so that two floor people never set out to make the same one."""

from typing import Annotated

from pydantic import Field

from accounts.models import Role
from common.field_types import ShortText
from engine.refusal import Refused
from engine.translation import gettext as _
from tables import seating
from tables.rules import balance
from tables.rules.balance import Kind, Proposal
from tables.rules.move_claims import LASTS, MoveClaim
from tournaments.log.body import Body
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.state import rooms

TakeOver = Annotated[bool, Field(description="Even if somebody else has claimed it")]


class ClaimFact(Fact):
    undoable = False
    proposal: Proposal

    def why_not_undoable(self) -> str:
        return _("A claim is not undone. Hand it back, or take it again.")

    @property
    def subject(self) -> str:
        names = {
            Kind.BALANCE: _("The move from table {table} to table {to}"),
            Kind.BREAK: _("The break of table {table}"),
            Kind.FINAL_TABLE: _("The draw for the final table"),
        }
        return names[self.proposal.kind].format(table=self.proposal.table, to=self.proposal.to)


class ProposalClaimed(ClaimFact):
    kind = "proposal_claimed"
    taken_over: bool = False

    def sentence(self, words: Words) -> str:
        message = _("{subject} was taken over.") if self.taken_over else _("{subject} was claimed.")
        return message.format(subject=self.subject)


class ProposalHandedBack(ClaimFact):
    kind = "proposal_handed_back"

    def sentence(self, words: Words) -> str:
        return _("{subject} was handed back.").format(subject=self.subject)


class OneProposal(Body):
    proposal_id: ShortText


class ProposalClaim(OneProposal):
    take_over: TakeOver = False


@command("seating/claim", Role.FLOOR)
def claim_proposal(run: Run, body: ProposalClaim) -> ProposalClaimed:
    """Say that you will make a move or break, so that nobody else goes.

    A claim lasts 5 minutes. Send it again to renew it. The proposal's `claimed_by` has your name.
    """
    if run.room.dealt:
        raise Refused(_("The app deals this tournament, and moves players by itself."))
    due, actor = still_due(run, body.proposal_id, body.take_over), run.caller.actor
    rival = _rival_claim(run, due)
    if rival:
        drop_claim(run, rival.proposal.id)
    claim = MoveClaim(proposal=due, by=actor.ref, name=actor.name, until=run.now + LASTS)
    run.save_room(claims=run.room.claims | {due.id: claim.model_dump(mode="json")})
    if due.id not in _due_ids(run):
        raise Refused(_("Another move has taken its place."))
    return ProposalClaimed(proposal=due, taken_over=bool(rival))


@command("seating/hand-back", Role.FLOOR)
def hand_back_proposal(run: Run, body: OneProposal) -> ProposalHandedBack:
    """Give up your claim, so that somebody else can go."""
    due = still_due(run, body.proposal_id)
    if due.id not in rooms.move_claims(run.room, run.now):
        raise Refused(_("Nobody has taken that."))
    drop_claim(run, due.id)
    return ProposalHandedBack(proposal=due)


def still_due(run: Run, proposal_id: str, take_over: bool = False) -> Proposal:
    """The proposal with this id. Refuses if it is not due, or somebody else has claimed it."""
    tables = seating.open_tables(run.room) if run.room.drawn else []
    due = balance.still_due(proposal_id, tables, rooms.policy(run.flight, run.now))
    if due is None:
        raise Refused(_("That is no longer due. Someone may have done it already."))
    if not take_over:
        check_not_claimed_by_another(run, due)
    return due


def check_not_claimed_by_another(run: Run, proposal: Proposal) -> None:
    if rival := _rival_claim(run, proposal):
        message = (
            _("{name} has taken that move.") if proposal.to else _("{name} has taken that break.")
        )
        raise Refused(message.format(name=rival.name))


def drop_claim(run: Run, proposal_id: str) -> None:
    if proposal_id in run.room.claims:
        run.save_room(claims={k: v for k, v in run.room.claims.items() if k != proposal_id})


def _rival_claim(run: Run, proposal: Proposal) -> MoveClaim | None:
    """Somebody else's claim on this proposal.

    An out-of-date screen can offer a different move to the same short table. A claim on any move to
    that table then counts.
    """
    claims = rooms.move_claims(run.room, run.now)
    others = {key: claim for key, claim in claims.items() if claim.by != run.caller.actor.ref}
    if others and proposal.to and proposal.id not in _due_ids(run):
        return next((claim for claim in others.values() if claim.proposal.to == proposal.to), None)
    return others.get(proposal.id)


def _due_ids(run: Run) -> set[str]:
    return {proposal.id for proposal in rooms.proposals(run.flight, now=run.now)}
