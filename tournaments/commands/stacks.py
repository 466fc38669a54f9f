"""Keeping exact stacks in step with the chip ledger, wherever hands are tracked."""

from collections import Counter

from django.db.models import Q
from django.utils.translation import gettext as _

from engine.refusal import Refused
from tables import bulk, seating
from tables.models import Occupant
from tournaments.commands.run import Run
from tournaments.database import batches
from tournaments.models import ChipChange, ChipRow, Entry
from tournaments.totals import chips_by_entry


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


def track_all(run: Run, dealt: bool) -> None:
    """For a tournament that becomes dealt, or stops being so, before its first hand."""
    entries = run.tournament.entries.with_seats()
    issued = chips_by_entry(run.tournament.chip_ledger.all())
    for entry in entries:
        entry.occupant.chips = entry.occupant.stack = issued[entry.pk] if dealt else None
    bulk.update(Occupant, [entry.occupant for entry in entries], ["chips", "stack"])
    run.tables.update(run.room.tables.values_list("number", flat=True))


def follow_the_ledger(run: Run) -> None:
    """Give or take whatever chips this command has issued or withdrawn."""
    if run.issued and (run.room.dealt or run.room.tables.filter(scored=True).exists()):
        changes: Counter[int] = Counter()
        for row in run.issued:
            changes[row.entry_id or 0] += row.amount
        sold = {row.entry_id for row in run.issued if row.amount > 0 and not row.reverses_id}
        for batch in batches(pk for pk, amount in changes.items() if amount):
            _change(run, {pk: changes[pk] for pk in batch}, sold)
    if run.room.dealt and not run.flight.ended_at:
        _check_in_means_chips(run)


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
