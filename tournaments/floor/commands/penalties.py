"""Penalties (TDA 2026 rule 74)."""

from typing import Any

from pydantic import Field

from accounts.models import Role
from common.failures import Missing
from common.field_types import Chips, Count, Id
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import in_a_sentence, ngettext
from tables.models import Table
from tournaments.busts.commands.recording import Busts, bust_players
from tournaments.floor.commands import calls
from tournaments.floor.record import find_ruling
from tournaments.log import stacks
from tournaments.log.body import Body, OneEntry
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Call, ChipChange, ChipRow, Entry, Event, Penalty, Use

Kind = Penalty.Kind
LONGEST = {Kind.HANDS: 100, Kind.ROUNDS: 10, Kind.TIME: 240}


class PenaltyFact(Fact):
    entry: int

    def touched(self) -> set[str]:
        return {f"penalty:{self.entry}", f"count:{self.entry}"}

    def needs_untouched(self) -> set[str]:
        return {f"penalty:{self.entry}"}


class PenaltyGiven(PenaltyFact):
    kind = "penalty_given"
    is_later_step = True
    shared_key_prefixes = ("penalty:",)
    penalty: Kind
    amount: int
    hands: int | None = None

    def sentence(self, words: Words) -> str:
        message = {
            Kind.WARNING: _("{name} was warned."),
            Kind.HANDS: ngettext(
                "{name} misses one hand.", "{name} misses {amount} hands.", self.amount
            ),
            Kind.ROUNDS: ngettext(
                "{name} misses one round: {hands} hands.",
                "{name} misses {amount} rounds: {hands} hands.",
                self.amount,
            ),
            Kind.TIME: ngettext(
                "{name} misses one minute.", "{name} misses {amount} minutes.", self.amount
            ),
            Kind.CHIPS: _("{name} loses {amount:,} chips as a penalty."),
            Kind.DISQUALIFICATION: _("{name} is disqualified, and {amount:,} chips leave play."),
        }[self.penalty]
        return message.format(name=words.entry(self.entry), amount=self.amount, hands=self.hands)

    def touched(self) -> set[str]:
        out = self.penalty is Kind.DISQUALIFICATION  # so that its bust is not undone alone
        return super().touched() | ({f"entry:{self.entry}"} if out else set())

    def undo(self, run: Run) -> None:
        # Found by its event, because a penalty moves to the player's next entry if they re-enter.
        run.tournament.penalties.filter(event__data__entry=self.entry).latest("id").delete()

    def answer(self, run: Run) -> dict[str, Any]:
        return {"id": run.tournament.penalties.filter(entry=self.entry).latest("id").pk}


class HandMissed(PenaltyFact):
    kind = "hand_missed"
    penalty: int
    left: int

    def sentence(self, words: Words) -> str:
        message = _("{name} missed a hand, and has {left} to go.")
        return message.format(name=words.entry(self.entry), left=self.left)

    def undo(self, run: Run) -> None:
        run.tournament.penalties.filter(pk=self.penalty).update(hands_left=self.left + 1)


class PenaltyLifted(PenaltyFact):
    kind = "penalty_lifted"
    penalty: int

    def sentence(self, words: Words) -> str:
        return _("{name}’s penalty was ended early.").format(name=words.entry(self.entry))

    def undo(self, run: Run) -> None:
        run.tournament.penalties.filter(pk=self.penalty).update(ended_at=None)


class PenaltyServed(PenaltyFact):
    kind = "penalty_served"
    undoable = False

    def sentence(self, words: Words) -> str:
        return _("{name}’s penalty is over.").format(name=words.entry(self.entry))


class NewPenalty(OneEntry):
    kind: Penalty.Kind
    amount: Chips | None = Field(
        default=None,
        description="Hands, rounds, chips, or for `time`, minutes. To disqualify, the stack",
    )
    ruling_id: Id | None = None


@command("penalties", Role.FLOOR, creates=True)
def give_penalty(run: Run, body: NewPenalty) -> Event:
    """Give a penalty, with the offence as the reason. Missed hands begin with the next deal.

    The answer adds the penalty's `id`.
    """
    if not run.caller.reason:
        raise Invalid(_("Give the offence, for the record."))
    end_those_served(run)
    entry = (
        run.entry(body.entry_id) if body.kind is Kind.WARNING else run.entry_still_in(body.entry_id)
    )
    ruling = find_ruling(run.tournament, body.ruling_id) if body.ruling_id else None
    penalty = Penalty(
        tournament=run.tournament, entry=entry, ruling=ruling, kind=body.kind, amount=0
    )
    table, bust = entry.seat and entry.seat.table, None
    if body.kind in LONGEST:
        _set_length(run, penalty, body.amount)
    else:
        penalty.ended_at = run.now
    if body.kind is Kind.CHIPS:
        penalty.amount = _take_chips(run, entry, body.amount)
    elif body.kind is Kind.DISQUALIFICATION:
        penalty.amount, bust = _disqualify(run, entry, body.amount)
    fact = PenaltyGiven(
        entry=entry.pk, penalty=body.kind, amount=penalty.amount, hands=penalty.hands_left
    )
    penalty.event = run.record(fact, caused_by=bust)
    run.tournament.start_using(Use.PENALTIES)
    penalty.save()
    if table and entry.flight_id == run.flight.pk:
        calls.answer_at(run, table, Call.Reason.CONDUCT)
    return penalty.event


class OnePenalty(Body):
    penalty_id: Id


class MissedHand(OnePenalty):
    hands_left: Count | None = Field(default=None, description="Refused if the count has changed")


@command("penalties/count", Role.FLOOR, Role.DEALER)
def count_missed_hand(run: Run, body: MissedHand) -> Event:
    """Count one hand off a penalty at an untracked table. `hands_left` is the number last seen."""
    penalty = _being_served(run, body.penalty_id)
    entry = run.entry_here(penalty.entry_id)
    run.check_table_of(entry)
    if entry.occupant.table and entry.occupant.table.mode is not Table.Mode.UNTRACKED:
        raise Refused(
            _("That table is dealt or scored in the app, and counts the hands by itself.")
        )
    if not penalty.hands_left:
        raise Refused(_("That penalty is not counted in hands."))
    if body.hands_left not in (None, penalty.hands_left):
        raise Refused(
            _("That hand has been counted: {left} to go.").format(left=penalty.hands_left)
        )
    penalty.hands_left -= 1
    penalty.save(update_fields=["hands_left"])
    missed = run.record(HandMissed(entry=entry.pk, penalty=penalty.pk, left=penalty.hands_left))
    end_those_served(run, missed)
    return missed


@command("penalties/lift", Role.FLOOR)
def lift_penalty(run: Run, body: OnePenalty) -> PenaltyLifted:
    """End a penalty now. It stays on the record."""
    penalty = _being_served(run, body.penalty_id)
    penalty.ended_at = run.now
    penalty.save(update_fields=["ended_at"])
    return PenaltyLifted(entry=penalty.entry_id, penalty=penalty.pk)


def end_those_served(run: Run, cause: Event | None = None) -> None:
    """End each penalty that has run out, and open a call so that somebody fetches the player."""
    for penalty in run.tournament.penalties.in_flight(run.flight).run_out(run.now).order_by("id"):
        penalty.ended_at = run.now
        penalty.save(update_fields=["ended_at"])
        run.record(PenaltyServed(entry=penalty.entry_id), caused_by=cause, by_system=True)
        if seat := run.entry(penalty.entry_id).seat:
            run.tournament.start_using(Use.CALLS)
            run.flight.calls.create(
                tournament=run.tournament,
                table=seat.table,
                reason=Call.Reason.PENALTY_OVER,
                entry=penalty.entry,
                made_at=run.now,
            )


def _set_length(run: Run, penalty: Penalty, amount: int | None) -> None:
    """Work out the hands or the time that the player must spend away from the table."""
    entry, kind = penalty.entry, Kind(penalty.kind)
    if not (amount and amount <= LONGEST[kind]):
        message = _("Give the number of {what}, from 1 to {most}.")
        raise Invalid(message.format(what=in_a_sentence(kind.label), most=LONGEST[kind]))
    if entry.occupant.table is None:
        raise Refused(_("{name} has no seat to be away from.").format(name=entry.label))
    if entry.penalties.unfinished().exists():
        raise Refused(
            _("{name} is serving a penalty. End that one first.").format(name=entry.label)
        )
    penalty.amount = amount
    if kind is Kind.TIME:
        penalty.ms_left = amount * 60_000
        penalty.start_or_stop_timer(run.flight.is_in_play(run.clock), run.now)
    else:  # a round is a hand for each player at the table now, the offender included (74-A)
        players = entry.occupant.table.taken.bit_count()
        penalty.hands_left = amount * (players if kind is Kind.ROUNDS else 1)


def _take_chips(run: Run, entry: Entry, amount: int | None) -> int:
    if not amount:
        raise Invalid(_("Give the number of chips."))
    if amount >= (stack := stacks.best_known_stack(run, entry)):
        message = _(
            "That would leave {name} with no chips: they have {stack:,}. "
            "Disqualify them instead, or count their chips if they have more."
        )
        raise Refused(message.format(name=entry.label, stack=stack))
    run.chips.append(ChipRow(entry=entry, kind=ChipChange.PENALTY, amount=-amount))
    return amount


def _disqualify(run: Run, entry: Entry, counted: int | None) -> tuple[int, Event]:
    """Bust the player and take their chips out of play (74-D). Returns the chips and the bust."""
    stack = stacks.exact_stack(run, entry) or counted
    if not (stack and stack < run.chips_in_play):
        message = _("Count {name}’s chips, which leave play. There are {chips:,} in all.")
        raise Invalid(message.format(name=entry.label, chips=run.chips_in_play))
    # With no synced hand, this bust ties with no other, even during hand-for-hand.
    bust = bust_players.as_step(run, Busts(entry_ids=[entry.pk]), synced_hand=None)
    if not run.room.dealt:  # in a dealt room, the bust itself removes the chips
        run.chips.append(ChipRow(entry=entry, kind=ChipChange.PENALTY, amount=-stack))
    return stack, bust


def _being_served(run: Run, penalty_id: int) -> Penalty:
    if penalty := run.tournament.penalties.being_served(run.now).filter(pk=penalty_id).first():
        return penalty
    if run.tournament.penalties.filter(pk=penalty_id).exists():
        raise Refused(_("That penalty is over."))
    raise Missing(_("This tournament has no penalty {id}.").format(id=penalty_id))
