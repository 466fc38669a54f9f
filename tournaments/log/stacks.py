"""Keeping stacks and counts in step with the chip ledger."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Q, Sum
from django.utils.translation import gettext as _

from common import bulk
from common.bulk import batches
from engine.refusal import Refused
from tables import seating
from tables.models import DealtIn, Occupant
from tournaments.log.run import Run
from tournaments.models import Bust, ChipChange, ChipRow, Entry, Event, Sale
from tournaments.state.lookups import find_entry
from tournaments.state.standings import Standings
from tournaments.state.totals import chips_by_entry

MORE_CHIPS = (Sale.REBUY, Sale.ADD_ON, Sale.EXTRA)
MOVE_THE_COUNT = (ChipChange.PENALTY, ChipChange.RACE)
TAKEN = (ChipChange.PENALTY, ChipChange.FORFEIT)


def exact(run: Run, entry: Entry) -> int | None:
    """The stack where hands are tracked, read once no hand can be settled meanwhile."""
    seating.lock_tables(run.room, [entry.seat.table] if entry.seat else [])
    return Occupant.objects.get(pk=entry.occupant.pk).chips


def forfeit(run: Run, entry: Entry) -> None:
    """Nobody picks up a dealt stack that its player leaves, so it goes out of play."""
    if not run.room.dealt:
        return
    held = Occupant.objects.get(pk=entry.occupant.pk).chips or 0
    if left := held + sum(row.amount for row in run.chips if row.entry_id == entry.pk):
        run.chips.append(ChipRow(entry=entry, kind=ChipChange.FORFEIT, amount=-left))


def give_back(run: Run, bust: Bust) -> int:
    """The chips that left play with a bust, as when its player was disqualified."""
    own = Q(event__sequence=bust.recorded_in) | Q(event__caused_by__sequence=bust.recorded_in)
    taken = bust.entry.chip_ledger.filter(own, kind__in=TAKEN, reverses=None, reversal=None)
    rows = [ChipRow(entry=bust.entry, kind=row.kind, amount=-row.amount) for row in taken]
    run.chips += rows
    return sum(row.amount for row in rows)


def cancel_changes(run: Run, entry: Entry) -> None:
    """For an entry that is refunded. What a penalty or a race did to its stack goes with it."""
    if not run.room.dealt:
        changes = entry.chip_ledger.filter(kind__in=MOVE_THE_COUNT).values_list("kind")
        for kind, amount in changes.annotate(Sum("amount")).order_by():
            run.chips += [ChipRow(entry=entry, kind=kind, amount=-amount)] if amount else []


def best_known(run: Run, entry: Entry) -> int:
    """The exact stack. Or else the last count, or the last stack bought, with the chips since."""
    who, rows = entry.occupant, entry.chip_ledger.filter(flight=run.flight)
    if stack := exact(run, entry):
        return stack
    if who.stack:  # penalties and races have moved it already
        rows = rows.filter(kind__in=MORE_CHIPS, event__at__gte=who.counted_at or run.now)
    elif lost := entry.busts.rebought().order_by("back_in").last():
        rows = rows.filter(event__sequence__gte=lost.back_in)
    return (who.stack or 0) + chips_by_entry(rows)[entry.pk]


def forget_count(entry: Entry) -> None:
    Occupant.objects.filter(pk=entry.occupant.pk).update(stack=None, counted_at=None)


def have_winners_recounted(run: Run, busts: Sequence[Bust]) -> None:
    """A scored hand gave them chips that they did not win, so their dealer must count again."""
    scored = [bust for bust in busts if bust.hand_number and not run.room.dealt]
    if scored:
        losers = DealtIn.objects.filter(occupant__stint__entry__in=[b.entry_id for b in scored])
        hand = losers.filter(hand__number=scored[0].hand_number or 0).order_by("-id").values("hand")
        gained = DealtIn.objects.filter(hand__in=hand[:1], net__gt=0).values("occupant")
        # The winner of a side pot may have gained nothing, and a loser may have rebought.
        named = [pk for bust in scored for pk in (bust.entry_id, *bust.eliminated_by)]
        playing = run.tournament.field.still_in().with_seats()
        winners = list(playing.filter(Q(stint__occupant__in=gained) | Q(pk__in=named)))
        tables = seating.lock_tables(run.room, {each.seat.table for each in winners if each.seat})
        seating.check_between_hands(tables.values(), {each.occupant.pk for each in winners})
        run.tables.update(tables)
        occupants = Occupant.objects.filter(pk__in=[each.occupant.pk for each in winners])
        occupants.update(chips=None, stack=None, counted_at=None)


def track_all(run: Run, dealt: bool) -> None:
    """For a tournament that becomes dealt, or stops being so, before its first hand."""
    entries = run.tournament.entries.with_seats()
    issued = chips_by_entry(run.tournament.chip_ledger.all())
    for entry in entries:
        entry.occupant.chips = entry.occupant.stack = issued[entry.pk] if dealt else None
    bulk.update(Occupant, [entry.occupant for entry in entries], ["chips", "stack"])
    run.tables.update(run.room.tables.values_list("number", flat=True))


def follow_the_ledger(run: Run, cause: Event) -> None:
    """Give or take whatever chips this command has issued or withdrawn."""
    if run.issued and not run.room.dealt:
        _check_ledger(run)
        _move_counts(run)
    if run.issued and (run.room.dealt or run.room.tables.filter(scored=True).exists()):
        changes: Counter[int] = Counter()
        for row in run.issued:
            changes[row.entry_id or 0] += row.amount
        sold = {row.entry_id for row in run.issued if row.amount > 0 and not row.reverses_id}
        for batch in batches(pk for pk, amount in changes.items() if amount):
            _change(run, {pk: changes[pk] for pk in batch}, sold)
    if run.room.dealt and not run.flight.ended_at:
        _check_in_means_chips(run)


def _check_ledger(run: Run) -> None:
    """A sale can break neither of these, so only other rows cost a query."""
    others = [row for row in run.issued if row.amount < 0 or row.reverses_id]
    if not others:
        return
    now = Standings(run.tournament, run.now)
    if now.chips_in_play < now.field.left:
        said = _("That would leave {chips:,} chips in play. Audit the chips first.")
        raise Refused(said.format(chips=now.chips_in_play))
    for batch in batches({row.entry_id for row in others if row.entry_id}):
        held = chips_by_entry(run.tournament.chip_ledger.filter(entry__in=batch, entry__void=True))
        for pk in (pk for pk, chips in held.items() if chips):
            said = _("The chips of {name} have changed since. Undo the later step first.")
            raise Refused(said.format(name=find_entry(run.tournament, pk).label))


def _move_counts(run: Run) -> None:
    """Not for a whole stack that leaves play or comes back, whose count is as it was."""
    changes: Counter[int] = Counter()
    for row in run.issued:
        changes[row.entry_id or 0] += row.amount if row.kind in MOVE_THE_COUNT else 0
    ids = {pk for pk, amount in changes.items() if amount} - run.entries_touched("entry")
    counted = run.tournament.field.with_seats().filter(pk__in=ids, stint__occupant__chips=None)
    for entry in counted.exclude(stint__occupant__stack=None):
        chips = (entry.occupant.stack or 0) + changes[entry.pk]
        Occupant.objects.filter(pk=entry.occupant.pk).update(stack=chips if chips > 0 else None)


def _change(run: Run, changes: dict[int, int], sold: set[int | None]) -> None:
    entries = run.tournament.field.with_seats().filter(pk__in=changes)
    tables = seating.lock_tables(run.room, {e.seat.table for e in entries if e.seat})
    entries = entries.all()  # read again, now that no hand can be settled meanwhile
    losing = {entry.occupant.pk for entry in entries if changes[entry.pk] < 0}
    seating.check_between_hands(tables.values(), losing)
    run.tables.update(tables)
    for entry in entries:
        who = entry.occupant
        # Whoever sits down with chips that they have just bought has exactly those.
        fresh = entry.pk in sold and who.pk in run.arrivals and who.table and who.table.scored
        if who.chips is None and not (run.room.dealt or fresh):
            continue
        chips = (who.chips or 0) + changes[entry.pk]
        if chips < 0 and run.room.dealt:
            said = _("{name} has only {chips:,} chips now, so that many cannot be taken away.")
            raise Refused(said.format(name=entry.label, chips=who.chips))
        who.chips = chips if chips > 0 or run.room.dealt else None  # the dealer counts again
        if run.room.dealt:
            who.stack, who.counted_at = chips, run.now
    bulk.update(Occupant, [e.occupant for e in entries], ["chips", "stack", "counted_at"])


def _check_in_means_chips(run: Run) -> None:
    is_in, has_chips = Q(void=False, bust_order=None), Q(stint__occupant__chips__gt=0)
    if odd := run.tournament.field.filter(is_in ^ has_chips).first():
        if odd.is_in:
            said = _("{name} would be in with no chips. Sell a rebuy, or adjust their chips.")
        else:
            said = _("{name} has won chips since. Unregister them instead.")
        raise Refused(said.format(name=odd.label))
