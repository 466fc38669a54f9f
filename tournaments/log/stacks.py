"""Keeping players' stacks in step with the chip ledger.

An occupant has two figures. `chips` is the exact stack, known only where hands are dealt or scored.
`stack` is the last public chip count.
"""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Q, Sum

from common import bulk
from common.bulk import batches
from engine.refusal import Refused
from engine.translation import gettext as _
from tables import seating
from tables.models import DealtIn, Occupant
from tournaments.log.run import Run
from tournaments.models import Bust, ChipChange, ChipRow, Entry, Event, Sale, Use
from tournaments.state.lookups import find_entry
from tournaments.state.standings import Standings
from tournaments.state.totals import chips_by_entry

MORE_CHIPS = (Sale.REBUY, Sale.ADD_ON, Sale.EXTRA)  # sales to a player who has already entered
ADJUST_THE_COUNT = (ChipChange.PENALTY, ChipChange.RACE)  # these also adjust the public count
TAKEN = (ChipChange.PENALTY, ChipChange.FORFEIT, ChipChange.MILESTONE)  # chips leave play


def exact_stack(run: Run, entry: Entry) -> int | None:
    """Return the exact stack, or None where hands are not tracked.

    The table is locked first, so that no hand is settled between this read and the commit.
    """
    seating.lock_tables(run.room, [entry.seat.table] if entry.seat else [])
    return Occupant.objects.get(pk=entry.occupant.pk).chips


def forfeit(run: Run, entry: Entry) -> None:
    """At a dealt table, take the chips that a departing player leaves behind out of play."""
    if not run.room.dealt:
        return
    chips = Occupant.objects.get(pk=entry.occupant.pk).chips or 0
    if left := chips + sum(row.amount for row in run.chips if row.entry_id == entry.pk):
        run.chips.append(ChipRow(entry=entry, kind=ChipChange.FORFEIT, amount=-left))


def give_back(run: Run, bust: Bust) -> int:
    """Give back the chips that left play with a bust, as in a disqualification. Return the sum."""
    sequence = bust.recorded_in
    with_bust = Q(event__sequence=sequence) | Q(event__caused_by__sequence=sequence)
    taken = bust.entry.chip_ledger.filter(with_bust, kind__in=TAKEN, reverses=None, reversal=None)
    rows = [ChipRow(entry=bust.entry, kind=row.kind, amount=-row.amount) for row in taken]
    run.chips += rows
    return sum(row.amount for row in rows)


def cancel_changes(run: Run, entry: Entry) -> None:
    """Cancel what penalties and chip races did to the stack of an entry that is being refunded."""
    if not run.room.dealt:
        changes = entry.chip_ledger.filter(kind__in=ADJUST_THE_COUNT).values_list("kind")
        for kind, amount in changes.annotate(Sum("amount")).order_by():
            run.chips += [ChipRow(entry=entry, kind=kind, amount=-amount)] if amount else []


def best_known_stack(run: Run, entry: Entry) -> int:
    """Return the exact stack, or else an estimate.

    The estimate is the last count, or failing that the last stack bought, plus the chips since.
    """
    occupant, rows = entry.occupant, entry.chip_ledger.filter(flight=run.flight)
    if stack := exact_stack(run, entry):
        return stack
    if occupant.stack:  # the count already includes penalties and races
        rows = rows.filter(kind__in=MORE_CHIPS, event__at__gte=occupant.counted_at or run.now)
    elif last_bust := entry.busts.rebought().order_by("back_in").last():
        rows = rows.filter(event__sequence__gte=last_bust.back_in)
    return (occupant.stack or 0) + chips_by_entry(rows)[entry.pk]


def forget_count(entry: Entry) -> None:
    Occupant.objects.filter(pk=entry.occupant.pk).update(stack=None, counted_at=None)


def have_winners_recounted(run: Run, busts: Sequence[Bust]) -> None:
    """Clear the stacks of those who gained from a scored bust that is being taken back.

    They were given chips that they did not win, so their dealer must count them again.
    """
    scored = [bust for bust in busts if bust.hand_number and not run.room.dealt]
    if scored:
        losers = DealtIn.objects.filter(
            occupant__stint__entry__in=[bust.entry_id for bust in scored]
        )
        hand = losers.filter(hand__number=scored[0].hand_number or 0).order_by("-id").values("hand")
        gained = DealtIn.objects.filter(hand__in=hand[:1], net__gt=0).values("occupant")
        # The winner of a side pot may have gained nothing, and a loser may have rebought.
        named = [pk for bust in scored for pk in (bust.entry_id, *bust.eliminated_by)]
        playing = run.tournament.field.still_in().with_seats()
        winners = list(playing.filter(Q(stint__occupant__in=gained) | Q(pk__in=named)))
        tables = seating.lock_tables(
            run.room, {entry.seat.table for entry in winners if entry.seat}
        )
        seating.check_between_hands(tables.values(), {entry.occupant.pk for entry in winners})
        run.tables.update(tables)
        occupants = Occupant.objects.filter(pk__in=[entry.occupant.pk for entry in winners])
        occupants.update(chips=None, stack=None, counted_at=None)


def reset_exact_stacks(run: Run, dealt: bool) -> None:
    """Set or clear every exact stack when a tournament becomes dealt, or stops being dealt.

    This can happen only before the first hand.
    """
    entries = run.tournament.entries.with_seats()
    issued = chips_by_entry(run.tournament.chip_ledger.all())
    for entry in entries:
        entry.occupant.chips = entry.occupant.stack = issued[entry.pk] if dealt else None
    bulk.update(Occupant, [entry.occupant for entry in entries], ["chips", "stack"])
    run.tables.update(run.room.tables.values_list("number", flat=True))


def apply_chip_rows(run: Run, cause: Event) -> None:
    """Apply the chip rows that the command wrote to players' stacks and counts."""
    if run.issued and not run.room.dealt:
        _check_ledger(run)
        _adjust_counts(run)
    if run.issued and (run.room.dealt or _has_scored_tables(run)):
        changes: Counter[int] = Counter()
        for row in run.issued:
            changes[row.entry_id or 0] += row.amount
        sold = {row.entry_id for row in run.issued if row.amount > 0 and not row.reverses_id}
        for batch in batches(pk for pk, amount in changes.items() if amount):
            _change_exact_stacks(run, {pk: changes[pk] for pk in batch}, sold)
    if run.room.dealt and not run.flight.ended_at:
        _check_players_in_have_chips(run)


def _has_scored_tables(run: Run) -> bool:
    return run.tournament.uses(Use.WATCHED_TABLES) and run.room.tables.filter(scored=True).exists()


def _check_ledger(run: Run) -> None:
    """Refuse if fewer chips than players are in play, or if a void entry still has chips.

    A sale can cause neither, so the queries run only if the command wrote other rows.
    """
    others = [row for row in run.issued if row.amount < 0 or row.reverses_id]
    if not others:
        return
    standings = Standings(run.tournament, run.now)
    if standings.chips_in_play < standings.field.left:
        message = _("That would leave {chips:,} chips in play. Audit the chips first.")
        raise Refused(message.format(chips=standings.chips_in_play))
    for batch in batches({row.entry_id for row in others if row.entry_id}):
        chips_left = chips_by_entry(
            run.tournament.chip_ledger.filter(entry__in=batch, entry__void=True)
        )
        for pk in (pk for pk, chips in chips_left.items() if chips):
            message = _("The chips of {name} have changed since. Undo the later step first.")
            raise Refused(message.format(name=find_entry(run.tournament, pk).label))


def _adjust_counts(run: Run) -> None:
    """Adjust public counts for penalties and races.

    Entries that went out or came back are skipped, because their count stays as it was.
    """
    changes: Counter[int] = Counter()
    for row in run.issued:
        changes[row.entry_id or 0] += row.amount if row.kind in ADJUST_THE_COUNT else 0
    ids = {pk for pk, amount in changes.items() if amount} - run.entries_touched("entry")
    if not ids:
        return
    counted = run.tournament.field.with_seats().filter(pk__in=ids, stint__occupant__chips=None)
    for entry in counted.exclude(stint__occupant__stack=None):
        chips = (entry.occupant.stack or 0) + changes[entry.pk]
        Occupant.objects.filter(pk=entry.occupant.pk).update(stack=chips if chips > 0 else None)


def _change_exact_stacks(run: Run, changes: dict[int, int], sold: set[int | None]) -> None:
    """Add `changes`, by entry id, to exact stacks. `sold` has the entries that bought chips."""
    entries = run.tournament.field.with_seats().filter(pk__in=changes)
    tables = seating.lock_tables(run.room, {entry.seat.table for entry in entries if entry.seat})
    entries = entries.all()  # read again, now that no hand can be settled meanwhile
    losing = {entry.occupant.pk for entry in entries if changes[entry.pk] < 0}
    seating.check_between_hands(tables.values(), losing)
    run.tables.update(tables)
    for entry in entries:
        occupant = entry.occupant
        # A player who sits down at a scored table with chips just bought has exactly those.
        is_scored = occupant.table and occupant.table.scored
        fresh = is_scored and entry.pk in sold and occupant.pk in run.arrivals
        if occupant.chips is None and not (run.room.dealt or fresh):
            continue
        chips = (occupant.chips or 0) + changes[entry.pk]
        if chips < 0 and run.room.dealt:
            message = _("{name} has only {chips:,} chips now, so that many cannot be taken away.")
            raise Refused(message.format(name=entry.label, chips=occupant.chips))
        # None makes the dealer count the stack again.
        occupant.chips = chips if chips > 0 or run.room.dealt else None
        if run.room.dealt:
            occupant.stack, occupant.counted_at = chips, run.now
    bulk.update(Occupant, [entry.occupant for entry in entries], ["chips", "stack", "counted_at"])


def _check_players_in_have_chips(run: Run) -> None:
    """In a dealt tournament, a player must have chips if and only if they are still in."""
    is_in, has_chips = Q(void=False, bust_order=None), Q(stint__occupant__chips__gt=0)
    if entry := run.tournament.field.filter(is_in ^ has_chips).first():
        if entry.is_in:
            message = _("{name} would be in with no chips. Sell a rebuy, or adjust their chips.")
        else:
            message = _("{name} has won chips since. Unregister them instead.")
        raise Refused(message.format(name=entry.label))
