"""Drawing the rounds of a shootout or a heads-up bracket, and keeping each match whole."""

from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from typing import Any

from django.db.models import Max

from accounts.models import Role
from common import bulk
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import ngettext, sentences
from tables import reseatings
from tables.models import Hand, Occupant
from tournaments.log.facts import SeatingFact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import ChipChange, ChipRow, Entry, Event, RoundSeat
from tournaments.rules.clock import Clock, at_start, windows
from tournaments.state.rounds import Seated, matches_in_play

STACK_FIELDS = ["chips", "stack", "counted_at"]


class RoundDrawn(SeatingFact):
    kind = "round_drawn"
    round: int
    entries: list[int]
    tables: int
    byes: int
    # The rest are for undoing a round after the first.
    chips: int = 0  # each fresh stack
    stacks_before: list[tuple[int | None, int | None, datetime | None, int]] = []
    clock_before: Clock | None = None
    registration_before: bool | None = None
    sequence: int = 0  # of this fact's event
    hands_before: int = 0

    def sentence(self, words: Words) -> str:
        message = ngettext(
            "Round {round} is drawn: {players:,} players at one table.",
            "Round {round} is drawn: {players:,} players at {tables:,} tables.",
            self.tables,
        )
        if self.byes:
            message = sentences(
                message, ngettext("One has a bye.", "{byes:,} have a bye.", self.byes)
            )
        if self.chips:
            message = sentences(
                message, _("Each has {chips:,} chips, and the clock is back at level 1.")
            )
        return message.format(players=len(self.entries), **dict(self))

    def touched(self) -> set[str]:
        touched = super().touched() | touch_keys("count", self.entries) | {"round"}
        if self.round > 1:
            touched |= touch_keys("entry", self.entries) | {"clock", "registration", "structure"}
        return touched

    def needs_untouched(self) -> set[str]:
        # A later payment or a corrected place in an earlier round is no reason to keep the draw.
        kept = ("seat:", "occupant:", "round", "structure")
        return {key for key in self.touched() if key.startswith(kept)}

    def undo(self, run: Run) -> None:
        if self.round > 1 and self._stacks_were_used(run):
            raise Refused(_("This cannot be undone, because play has gone on since."))
        rows = run.flight.round_seats.filter(round=self.round)
        if set(rows.filter(entry__void=False).values_list("entry", flat=True)) - set(self.entries):
            raise Refused(_("Players have been seated since the draw. Undo their entries first."))
        super().undo(run)
        rows.delete()
        run.save_flight(round=self.round - 1)
        run.save_room(drawn=self.round > 1)
        if self.clock_before:
            bulk.set_values(Occupant, STACK_FIELDS, [] if run.room.dealt else self.stacks_before)
            run.save_flight(registration_override=self.registration_before)
            _set_clock(run, self.clock_before)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"moved": len(self.seats.changes_of_seat), "byes": self.byes}

    def _stacks_were_used(self, run: Run) -> bool:
        """Whether a hand has been dealt or chips have changed, which an undo would lose."""
        since = run.flight.chip_ledger.filter(event__sequence__gt=self.sequence)
        changes = since.filter(reverses=None, reversal=None)
        return changes.exists() or _hands_dealt(run) > self.hands_before


@command("rounds/next", Role.FLOOR)
def draw_next_round(run: Run) -> RoundDrawn:
    """Draw the next round of a shootout or bracket, once every table has a winner.

    Each player gets a starting stack, the clock waits at the start of level 1, and registration
    closes. `draw` makes the first round. The answer adds the number of `byes`.
    """
    if not run.room.has_rounds:
        raise Refused(_("Only a shootout or a heads-up bracket has rounds."))
    if not run.flight.round:
        raise Refused(_("Draw seats for round 1 first."))
    left = [
        [seat for seat in match if seat.is_in] for match in matches_in_play(run.flight).values()
    ]
    if playing := [match[0].table for match in left if len(match) > 1]:
        message = ngettext(
            "Table {tables} has no winner yet.", "Tables {tables} have no winner yet.", len(playing)
        )
        raise Refused(message.format(tables=Words(run.tournament).join(playing, str)))
    if len(left) < 2:
        raise Refused(_("That was the last round."))
    by_id = run.tournament.entries.still_in().with_seats().in_bulk()
    winners = [by_id[match[0].entry] for match in left]
    clock = run.clock
    before = {
        "stacks_before": [
            (*(getattr(entry.occupant, name) for name in STACK_FIELDS), entry.occupant.pk)
            for entry in winners
        ],
        "sequence": run.next_sequence,
        "hands_before": _hands_dealt(run),
        "clock_before": replace(clock, since=None),
        "registration_before": run.flight.registration_override,
    }
    fact = _draw(run, winners)
    _give_fresh_stacks(run, winners)
    run.save_flight(registration_override=False)
    _set_clock(run, replace(at_start(run.tournament.levels), started=clock.started))
    return fact.model_copy(update=before | {"chips": run.tournament.starting_chips})


def draw_first_round(run: Run) -> RoundDrawn:
    entries = list(run.tournament.entries.still_in().with_seats().order_by("id"))
    if len(entries) < 2:
        raise Refused(_("Add at least two players before the draw."))
    run.rng.shuffle(entries)
    fact = _draw(run, entries)
    run.save_room(drawn=True)
    return fact


def keep_matches_whole(run: Run, cause: Event) -> None:
    """After any command, put each player in the match at their table, or refuse the command."""
    if not run.room.has_rounds:
        return
    if not run.flight.round:
        if run.tournament.entries.out().exists():
            raise Refused(_("Nobody can be out until round 1 is drawn."))
        return
    if run.flight.round > 1 and run.flight.registration_override is not False:
        raise Refused(_("Registration cannot reopen after round 1."))
    if run.flight.round > 1 and any(row.reverses for row in run.issued):
        _check_chips_are_of_this_round(run)
    if not (run.tables or run.entries_touched("entry", "chips")):
        return
    _follow_seats(run, cause)
    for match in matches_in_play(run.flight).values():
        if not any(seat.is_in for seat in match):
            message = _(
                "Somebody must go on from each table, and from a bye. If that player has left, "
                "draw the next round and bust them there."
            )
            raise Refused(message)
    if run.busts_corrected:
        _check_rounds_in_order(run)


def _check_chips_are_of_this_round(run: Run) -> None:
    """Fresh stacks have replaced the chips of earlier rounds, so those cannot be taken back."""
    draws = run.flight.events.filter(kind=RoundDrawn.kind, undone_by=None)
    drawn_in = draws.aggregate(last=Max("sequence"))["last"]
    if any(row.reverses and row.reverses.event.sequence < drawn_in for row in run.issued):
        raise Refused(_("Those chips were in an earlier round. Undo this round’s draw first."))


def _draw(run: Run, entries: list[Entry]) -> RoundDrawn:
    seats, matches = reseatings.round_draw(run.room, [e.occupant.guest for e in entries], run.rng)
    run.reseat(seats)
    run.save_flight(round=run.flight.round + 1)
    entry_ids = {entry.occupant.pk: entry.pk for entry in entries}
    tables = {move.occupant: move.to.table for move in seats.moves if move.to}
    rows = [
        RoundSeat(
            flight=run.flight,
            round=run.flight.round,
            match=match,
            entry_id=entry_ids[occupant],
            table=tables.get(occupant),
        )
        for match, occupants in enumerate(matches, 1)
        for occupant in occupants
    ]
    bulk.insert(RoundSeat, rows)
    return RoundDrawn(
        round=run.flight.round,
        entries=list(entry_ids.values()),
        tables=len(set(tables.values())),
        byes=len(entries) - len(tables),
        seats=seats,
    )


def _give_fresh_stacks(run: Run, entries: list[Entry]) -> None:
    fresh = run.tournament.starting_chips
    occupants = run.room.occupants.filter(stint__live=True)
    if run.room.dealt:  # its stacks follow the chip ledger
        stacks = dict(occupants.values_list("pk", "chips"))
        changes: dict[Entry | None, int] = {
            entry: fresh - (stacks[entry.occupant.pk] or 0) for entry in entries
        }
    else:
        changes = {None: fresh * len(entries) - run.chips_in_play}
        occupants.update(chips=None, stack=fresh, counted_at=run.now)
        occupants.filter(table__scored=True).update(chips=fresh)
    run.chips += [
        ChipRow(entry=entry, kind=ChipChange.ROUND, amount=change)
        for entry, change in changes.items()
        if change
    ]


def _set_clock(run: Run, clock: Clock) -> None:
    run.set_clock(clock)
    run.logged_windows = windows(clock, run.tournament.levels)


def _hands_dealt(run: Run) -> int:
    return Hand.objects.filter(table__room=run.room).count()


def _follow_seats(run: Run, cause: Event) -> None:
    """Add late entrants to the matches, and follow a player whom a director has moved."""
    seats = [seat for match in matches_in_play(run.flight).values() for seat in match]
    staying = [seat for seat in seats if seat.is_in and seat.sits_at]
    # A table is the match of whoever has stayed at it, or else of whoever came to it.
    matches = {seat.sits_at: seat.match for seat in staying}
    matches |= {seat.table: seat.match for seat in seats if seat.table}
    moved: list[Seated] = [seat for seat in seats if seat.is_in and seat.sits_at != seat.table]
    if any(seat.table and seat.sits_at for seat in moved) and not cause.undoes_id:
        run.refuse_unless_overruled(_("Players stay at their table until it has a winner."))
    rows = [(matches[s.sits_at] if s.sits_at else s.match, s.sits_at, s.pk) for s in moved]
    bulk.set_values(RoundSeat, ["match", "table"], rows)
    in_round = run.flight.round_seats.filter(round=run.flight.round)
    for entry in run.tournament.entries.still_in().with_seats().exclude(round_seats__in=in_round):
        table = entry.seat.table if entry.seat else None
        last = in_round.aggregate(last=Max("match"))["last"]
        match = matches.setdefault(table, last + 1) if table else last + 1
        in_round.create(
            flight=run.flight, round=run.flight.round, match=match, entry=entry, table=table
        )


def _check_rounds_in_order(run: Run) -> None:
    out = run.tournament.entries.out().annotate(last_round=Max("round_seats__round"))
    reached = list(
        out.order_by("bust_order", "-last_round").values_list("bust_order", "last_round")
    )
    for (order, earlier), (next_order, later) in pairwise(reached):
        if (earlier or 0) > (later or 0) or (order == next_order and earlier != later):
            message = _("Whoever reached round {round} finishes above everyone who did not.")
            raise Refused(message.format(round=earlier))
