"""Applying, or putting off, the moves and breaks that are due."""

from pydantic import Field

from accounts.models import Role
from engine.refusal import Refused
from engine.translation import gettext as _
from tables import reseatings, seating
from tables.rules import balance
from tables.rules.balance import Kind, Proposal
from tournaments.busts.commands.recording import Departure
from tournaments.log.body import SeatNumber
from tournaments.log.facts import Fact, SeatingFact, kinds_where
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Event
from tournaments.seating.commands import move_claims
from tournaments.seating.commands.move_claims import OneProposal, TakeOver
from tournaments.seating.commands.seats import MovingFact
from tournaments.seating.commands.tables import TableBroken
from tournaments.state import rooms


class TablesBalanced(MovingFact):
    kind = "tables_balanced"
    follows_busts = True

    def sentence(self, words: Words) -> str:
        return _("Balanced: {moves}.").format(moves=self.moves(words))


class FinalTableDrawn(MovingFact):
    kind = "final_table_drawn"
    follows_busts = True
    table: int

    def sentence(self, words: Words) -> str:
        return _("The final table of {players} is drawn, at table {table}.").format(
            players=len(self.seats.moves), table=self.table
        )


class ProposalPutOff(Fact):
    kind = "proposal_put_off"
    proposal: Proposal

    def sentence(self, words: Words) -> str:
        messages = {
            Kind.BALANCE: _("The move from table {table} to table {to} was left for later."),
            Kind.BREAK: _("Breaking table {table} was left for later."),
            Kind.FINAL_TABLE: _("The final table was left for later."),
        }
        return messages[self.proposal.kind].format(table=self.proposal.table, to=self.proposal.to)

    def touched(self) -> set[str]:
        return {f"proposal:{self.proposal.id}"}

    def undo(self, run: Run) -> None:
        run.save_room(put_off=[key for key in run.room.put_off if key != self.proposal.id])


class Apply(OneProposal):
    from_big_blind: SeatNumber | None = Field(
        default=None, description="The big blind's seat at the table that gives players"
    )
    to_big_blind: SeatNumber | None = Field(
        default=None, description="The big blind's seat at the short table"
    )
    take_over: TakeOver = False


@command("seating/apply", Role.FLOOR)
def apply_proposal(run: Run, body: Apply) -> Event:
    """Make a move or break that is due. Seats are drawn now.

    The choice is random at a table whose big blind's seat is not given. It needs no claim, but one
    that somebody else has claimed is refused without `take_over`. The answer adds how many players
    `moved`.
    """
    from_big_blind, to_big_blind = body.from_big_blind, body.to_big_blind
    due, room, rng = move_claims.still_due(run, body.proposal_id, body.take_over), run.room, run.rng
    fact: SeatingFact
    if due.kind is Kind.BALANCE:
        if room.dealt or room.balancing == "big_blind":  # a tracked table knows its big blind
            from_big_blind = from_big_blind or reseatings.big_blind_at(room, due.table)
            to_big_blind = to_big_blind or reseatings.big_blind_at(room, due.to)
        fact = TablesBalanced(
            seats=reseatings.balancing(room, due, from_big_blind, to_big_blind, rng)
        )
    elif due.kind is Kind.FINAL_TABLE:
        fact = FinalTableDrawn(seats=reseatings.final_table(room, due.table, rng), table=due.table)
    elif due.redraw:
        fact = TableBroken(seats=reseatings.redraw(room, rng, closing=due.table), redraw=True)
    else:
        fact = TableBroken(
            seats=reseatings.breaking(room, due.table, rng, rooms.policy(run.flight, run.now))
        )
    run.reseat(fact.seats)
    if due.kind is Kind.BALANCE:
        seating.mark_balanced(room, fact.seats)
    run.save_room(put_off=[key for key in room.put_off if key != due.id])
    move_claims.drop_claim(run, due.id)
    return run.record(fact, caused_by=_cause(run, due))


@command("seating/put-off", Role.FLOOR)
def put_off_proposal(run: Run, body: OneProposal) -> ProposalPutOff:
    """Set a move or break aside. It stays listed, and can be applied, while it is due."""
    due = move_claims.still_due(run, body.proposal_id)
    if due.put_off:
        raise Refused(_("That has been left for later already."))
    if due.kind is not Kind.BALANCE and not balance.can_all_deal(seating.open_tables(run.room)):
        raise Refused(_("That cannot wait: there are too few players to deal at every table."))
    run.save_room(put_off=[*run.room.put_off, due.id])
    move_claims.drop_claim(run, due.id)
    return ProposalPutOff(proposal=due)


def forget_lapsed(run: Run, cause: Event) -> None:
    """Forget that a proposal was put off or claimed, once it is no longer due."""
    if run.room.put_off or run.room.claims:
        put_off, claims = rooms.put_off_and_claims_still_due(run.flight, run.now)
        run.save_room(put_off=put_off, claims=claims)


def _cause(run: Run, due: Proposal) -> Event | None:
    """The departure that made this proposal due. Undoing that departure can then undo the move."""
    departures = run.flight.events.filter(
        kind__in=kinds_where(lambda kind: issubclass(kind, Departure)), undone_by=None
    )
    if due.kind is Kind.BALANCE:
        departures = departures.filter(touches__thing__startswith=f"seat:{due.to}-")
    return departures.defer("data").order_by("sequence").last()
