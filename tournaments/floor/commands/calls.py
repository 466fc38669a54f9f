"""Calling the floor, and the queue of calls."""

from typing import Any, Literal

from accounts.models import Role
from common.failures import Missing
from common.field_types import Id
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import in_a_sentence
from tournaments.log.body import Body, OneTable
from tournaments.log.facts import Fact
from tournaments.log.limits import check_not_too_often
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Call, Entry, Use
from tournaments.state.live_tables.table import lock_open

MOST_BY_A_PLAYER = 4  # calls in ten minutes, counting each change of reason
MOST_BY_A_DEALER = 12


About = Literal["ruling", "clock", "chips", "cards", "conduct"]


class CallFact(Fact):
    undoable = False
    call: int
    table: int

    def why_not_undoable(self) -> str:
        return _("A call is not undone. Close it, or call again.")

    def answer(self, run: Run) -> dict[str, Any]:
        return {"id": self.call}


class FloorCalled(CallFact):
    kind = "floor_called"
    about: Call.Reason
    entry: int | None = None

    def sentence(self, words: Words) -> str:
        message = (
            _("{name} called the floor to table {table}: {about}.")
            if self.entry
            else _("The floor was called to table {table}: {about}.")
        )
        name = words.entry(self.entry) if self.entry else ""
        return message.format(name=name, table=self.table, about=in_a_sentence(self.about.label))

    def touched(self) -> set[str]:
        return {_caller_key(self.table, self.entry)}


class CallClaimed(CallFact):
    kind = "call_claimed"
    may_change_results = False

    def sentence(self, words: Words) -> str:
        return _("The call from table {table} was taken.").format(table=self.table)


class CallPassed(CallFact):
    kind = "call_passed"
    may_change_results = False

    def sentence(self, words: Words) -> str:
        return _("The call from table {table} was passed to the director.").format(table=self.table)


class CallClosed(CallFact):
    kind = "call_closed"
    may_change_results = False
    withdrawn: bool = False

    def sentence(self, words: Words) -> str:
        message = (
            _("The call from table {table} was withdrawn.")
            if self.withdrawn
            else _("The call from table {table} is resolved.")
        )
        return message.format(table=self.table)


class NewCall(OneTable):
    about: About = "ruling"


@command("calls", Role.FLOOR, Role.DEALER, creates=True)
def call_floor(run: Run, body: NewCall) -> FloorCalled:
    """Call the floor to a table, or change what an open call is about.

    The answer adds the call's `id`.
    """
    run.caller.actor.require_table(body.table)
    lock_open(run.tournament, body.table)
    waiting = open_call(run, body.table)
    if waiting and waiting.reason == body.about:
        raise Refused(_("The floor has been called already."))
    return _call(run, body.table, body.about, None, waiting)


class OneCall(Body):
    call_id: Id


@command("calls/claim", Role.FLOOR, after_finish=True)
def claim_call(run: Run, body: OneCall) -> CallClaimed:
    """Say that you are on your way, so that nobody else goes."""
    call, actor = _find_open_call(run, body.call_id), run.caller.actor
    if call.for_director:
        actor.require(Role.DIRECTOR, scope=run.tournament.address)
    if call.claimed_by == actor.ref or (call.claimed_by and actor.role is not Role.DIRECTOR):
        raise Refused(_("{name} has taken that call.").format(name=call.claimer))
    call.claimed_by, call.claimer = actor.ref, actor.name
    call.save()
    return CallClaimed(call=call.pk, table=call.table)


@command("calls/pass", Role.FLOOR, after_finish=True)
def pass_call(run: Run, body: OneCall) -> CallPassed:
    """Hand a call to the director. The reason goes with it."""
    call = _find_open_call(run, body.call_id)
    if call.for_director:
        raise Refused(_("That call is with the director already."))
    call.for_director, call.note, call.claimed_by, call.claimer = True, run.caller.reason, "", ""
    call.save()
    return CallPassed(call=call.pk, table=call.table)


@command("calls/resolve", Role.FLOOR, Role.DEALER, after_finish=True)
def resolve_call(run: Run, body: OneCall) -> CallClosed:
    """Close a call. A dealer can withdraw one at their own table."""
    call, actor = _find_open_call(run, body.call_id), run.caller.actor
    actor.require_table(call.table)
    is_dealers_call = call.entry_id is None and not call.for_director
    if actor.role is Role.DEALER and not is_dealers_call:
        actor.require(Role.FLOOR, scope=run.tournament.address)
    if call.for_director:
        actor.require(Role.DIRECTOR, scope=run.tournament.address)
    return close(run, call, withdrawn=actor.role is Role.DEALER)


def call_as_a_player(run: Run, entry_id: int, about: str) -> None:
    """Call the floor, unless somebody at the player's table has an open call already."""
    entry = run.entry_still_in(entry_id)
    if entry.seat is None or run.tournament.finished_at:
        raise Refused(_("You have no seat. Ask at the desk."))
    waiting = open_call(run, entry.seat.table, entry.pk)
    if not waiting or (waiting.entry_id == entry.pk and waiting.reason != about):
        run.record(_call(run, entry.seat.table, about, entry, waiting))


def withdraw_as_a_player(run: Run, entry_id: int) -> None:
    players_calls = run.flight.calls.filter(closed_at=None, entry=entry_id)
    for call in players_calls.exclude(reason=Call.Reason.PENALTY_OVER):
        run.record(close(run, call, withdrawn=True))


def open_call(run: Run, table: int, entry_id: int | None = None) -> Call | None:
    """The table's open call: this player's (or with no player, the dealer's), or else anybody's."""
    return Call.first_for(entry_id, run.flight.calls.from_table(table))


def answer_at(run: Run, table: int, about: Call.Reason | None = None) -> None:
    """Close the call that the acting floor person came for. `about` limits it to one reason.

    A call that they had not claimed stays open, since its caller may still be waiting. A call for
    the clock is closed even then, because a table has only one clock to call.
    """
    actor, waiting = run.caller.actor, run.flight.calls.from_table(table)
    for call in waiting.filter(reason=about) if about else waiting:
        if call.for_director and actor.role is not Role.DIRECTOR:
            continue
        claimed_by = call.claimed_by or (call.for_director and actor.ref)
        if claimed_by == actor.ref or about is Call.Reason.CLOCK:
            run.record(close(run, call))
            return


def close(run: Run, call: Call, withdrawn: bool = False) -> CallClosed:
    call.closed_at = run.now
    call.save(update_fields=["closed_at"])
    return CallClosed(call=call.pk, table=call.table, withdrawn=withdrawn)


def _call(run: Run, table: int, about: str, entry: Entry | None, call: Call | None) -> FloorCalled:
    entry_id = entry.pk if entry else None
    if entry or run.caller.actor.role is Role.DEALER:
        message = _(
            "That is too many calls in a short time. Call again from {at:%H:%M}, or ask aloud."
        )
        most = MOST_BY_A_PLAYER if entry else MOST_BY_A_DEALER
        check_not_too_often(run, _caller_key(table, entry_id), most, message)
    call = call or Call(
        tournament=run.tournament, flight=run.flight, table=table, entry=entry, made_at=run.now
    )
    call.reason = about
    run.tournament.start_using(Use.CALLS)
    call.save()
    return FloorCalled(call=call.pk, table=table, about=Call.Reason(about), entry=entry_id)


def _caller_key(table: int, entry_id: int | None) -> str:
    return f"caller:{entry_id}" if entry_id else f"caller:table-{table}"


def _find_open_call(run: Run, call_id: int) -> Call:
    call = run.flight.calls.filter(pk=call_id).first()
    if call is None:
        raise Missing(_("This tournament has no call {id}.").format(id=call_id))
    if call.closed_at:
        raise Refused(_("The call from table {table} is closed already.").format(table=call.table))
    return call
