"""Penalties (TDA 2026 rule 74)."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Role
from engine.refusal import Invalid, Refused
from tables.models import Table
from tournaments.commands import calls, stacks
from tournaments.commands.busts import bust_players
from tournaments.commands.facts import Fact
from tournaments.commands.frame import command
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.database import Missing
from tournaments.floor.record import find_ruling
from tournaments.models import Call, ChipChange, ChipRow, Entry, Event, Penalty

Kind = Penalty.Kind
MOST = {Kind.HANDS: 100, Kind.ROUNDS: 10, Kind.TIME: 240}


class PenaltyFact(Fact):
    entry: int

    def touched(self) -> set[str]:
        return {f"penalty:{self.entry}", f"count:{self.entry}"}

    def needs_untouched(self) -> set[str]:
        return {f"penalty:{self.entry}"}


class PenaltyGiven(PenaltyFact):
    kind = "penalty_given"
    penalty: Kind
    amount: int
    hands: int | None = None

    def sentence(self, words: Words) -> str:
        said = {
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
        return said.format(name=words.entry(self.entry), amount=self.amount, hands=self.hands)

    def touched(self) -> set[str]:
        out = self.penalty is Kind.DISQUALIFICATION  # so that its bust is not undone alone
        return super().touched() | ({f"entry:{self.entry}"} if out else set())

    def undo(self, run: Run) -> None:
        # By its event, since it follows the player to another entry.
        run.tournament.penalties.filter(event__data__entry=self.entry).latest("id").delete()

    def answer(self, run: Run) -> dict[str, Any]:
        return {"id": run.tournament.penalties.filter(entry=self.entry).latest("id").pk}


class HandMissed(PenaltyFact):
    kind = "hand_missed"
    penalty: int
    left: int

    def sentence(self, words: Words) -> str:
        said = _("{name} missed a hand, and has {left} to go.")
        return said.format(name=words.entry(self.entry), left=self.left)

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


@command(Role.FLOOR)
def give_penalty(
    run: Run, entry_id: int, kind: Kind, amount: int | None = None, ruling_id: int | None = None
) -> Event:
    """Give a penalty, with the offence as the reason. Missed hands begin with the next deal."""
    if not run.caller.reason:
        raise Invalid(_("Give the offence, for the record."))
    end_those_served(run)
    entry = run.entry(entry_id) if kind is Kind.WARNING else run.entry_still_in(entry_id)
    ruling = find_ruling(run.tournament, ruling_id) if ruling_id else None
    penalty = Penalty(tournament=run.tournament, entry=entry, ruling=ruling, kind=kind, amount=0)
    table, bust = entry.seat and entry.seat.table, None
    if kind in MOST:
        _send_away(run, penalty, amount)
    else:
        penalty.ended_at = run.now
    if kind is Kind.CHIPS:
        penalty.amount = _take_chips(run, entry, amount)
    elif kind is Kind.DISQUALIFICATION:
        penalty.amount, bust = _disqualify(run, entry, amount)
    fact = PenaltyGiven(
        entry=entry.pk, penalty=kind, amount=penalty.amount, hands=penalty.hands_left
    )
    penalty.event = run.record(fact, caused_by=bust)
    penalty.save()
    if table and entry.flight_id == run.flight.pk:
        calls.answer_at(run, table, Call.Reason.CONDUCT)
    return penalty.event


@command(Role.FLOOR, Role.DEALER)
def count_missed_hand(run: Run, penalty_id: int, hands_left: int | None = None) -> Event:
    """Count one hand off a penalty at an untracked table. `hands_left` is the number last seen."""
    penalty = _being_served(run, penalty_id)
    entry = run.entry_here(penalty.entry_id)
    run.check_table_of(entry)
    if entry.occupant.table and entry.occupant.table.mode is not Table.Mode.UNTRACKED:
        raise Refused(_("That table is tracked, and counts the hands by itself."))
    if not penalty.hands_left:
        raise Refused(_("That penalty is not counted in hands."))
    if hands_left not in (None, penalty.hands_left):
        raise Refused(
            _("That hand has been counted: {left} to go.").format(left=penalty.hands_left)
        )
    penalty.hands_left -= 1
    penalty.save(update_fields=["hands_left"])
    missed = run.record(HandMissed(entry=entry.pk, penalty=penalty.pk, left=penalty.hands_left))
    end_those_served(run, missed)
    return missed


@command(Role.FLOOR)
def lift_penalty(run: Run, penalty_id: int) -> PenaltyLifted:
    """End a penalty now. It stays on the record."""
    penalty = _being_served(run, penalty_id)
    penalty.ended_at = run.now
    penalty.save(update_fields=["ended_at"])
    return PenaltyLifted(entry=penalty.entry_id, penalty=penalty.pk)


def end_those_served(run: Run, cause: Event | None = None) -> None:
    """Log each, and put it in the queue of calls so that somebody fetches the player."""
    for penalty in run.tournament.penalties.in_flight(run.flight).run_out(run.now).order_by("id"):
        penalty.ended_at = run.now
        penalty.save(update_fields=["ended_at"])
        run.record(PenaltyServed(entry=penalty.entry_id), caused_by=cause, by_system=True)
        if seat := run.entry(penalty.entry_id).seat:
            run.flight.calls.create(
                tournament=run.tournament,
                table=seat.table,
                reason=Call.Reason.PENALTY_OVER,
                entry=penalty.entry,
                made_at=run.now,
            )


def _send_away(run: Run, penalty: Penalty, amount: int | None) -> None:
    entry, kind = penalty.entry, Kind(penalty.kind)
    if not (amount and amount <= MOST[kind]):
        said = _("Give the number of {what}, from 1 to {most}.")
        raise Invalid(said.format(what=kind.label.lower(), most=MOST[kind]))
    if entry.occupant.table is None:
        raise Refused(_("{name} has no seat to be away from.").format(name=entry.label))
    if entry.penalties.unfinished().exists():
        raise Refused(
            _("{name} is serving a penalty. End that one first.").format(name=entry.label)
        )
    penalty.amount = amount
    if kind is Kind.TIME:
        penalty.ms_left = amount * 60_000
        penalty.follow_play(run.flight.is_in_play(run.clock), run.now)
    else:  # a round is a hand for each player at the table now, the offender included (74-A)
        players = entry.occupant.table.taken.bit_count()
        penalty.hands_left = amount * (players if kind is Kind.ROUNDS else 1)


def _take_chips(run: Run, entry: Entry, amount: int | None) -> int:
    if not amount:
        raise Invalid(_("Give the number of chips."))
    if amount >= (stack := stacks.best_known(run, entry)):
        said = _(
            "That would leave {name} with no chips: they have {stack:,}. "
            "Disqualify them instead, or count their chips if they have more."
        )
        raise Refused(said.format(name=entry.label, stack=stack))
    run.chips.append(ChipRow(entry=entry, kind=ChipChange.PENALTY, amount=-amount))
    return amount


def _disqualify(run: Run, entry: Entry, counted: int | None) -> tuple[int, Event]:
    """The chips leave play (74-D). In a dealt room the bust itself sees to that."""
    stack = stacks.exact(run, entry) or counted
    if not (stack and stack < run.chips_in_play):
        said = _("Count {name}’s chips, which leave play. There are {chips:,} in all.")
        raise Invalid(said.format(name=entry.label, chips=run.chips_in_play))
    bust = bust_players.within(run, [entry.pk], synced_hand=None)  # it ties with nobody
    if not run.room.dealt:
        run.chips.append(ChipRow(entry=entry, kind=ChipChange.PENALTY, amount=-stack))
    return stack, bust


def _being_served(run: Run, penalty_id: int) -> Penalty:
    if penalty := run.tournament.penalties.being_served(run.now).filter(pk=penalty_id).first():
        return penalty
    if run.tournament.penalties.filter(pk=penalty_id).exists():
        raise Refused(_("That penalty is over."))
    raise Missing(_("This tournament has no penalty {id}.").format(id=penalty_id))
