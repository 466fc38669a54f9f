"""Chip counts. They never change the chips in play, but at a scored table they correct a stack."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import Field

from accounts.models import Role
from common.field_types import Chips, Id
from engine.refusal import Refused
from engine.translation import gettext as _
from tables import seating
from tables.models import Occupant
from tournaments.log.body import Body
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Entry
from tournaments.state.standings import Standings


@dataclass(frozen=True, slots=True)
class Count:
    entry: int
    occupant: int
    chips: int
    before: int | None
    before_at: datetime | None
    scored: bool = False  # if so, `before` is the exact stack and not the public count


class ChipsCounted(Fact):
    kind = "chips_counted"
    counts: list[Count]

    def sentence(self, words: Words) -> str:
        def worded(count: Count) -> str:
            corrected = count.scored and count.before is not None
            message = _("{name} {chips:,} (was {before:,})") if corrected else "{name} {chips:,}"
            return message.format(
                name=words.entry(count.entry), chips=count.chips, before=count.before
            )

        return _("Chip counts: {counts}.").format(counts=words.join(self.counts, worded, "; "))

    def reveals_play_at(self, tables: Collection[int]) -> bool:
        return any(count.scored for count in self.counts)

    def touched(self) -> set[str]:
        return touch_keys("count", (count.entry for count in self.counts))

    def undo(self, run: Run) -> None:
        occupants = lock_between_hands(run, [count.occupant for count in self.counts])
        for count in self.counts:
            occupant = occupants[count.occupant]
            if occupant.chips != (count.chips if count.scored else None):
                raise Refused(_("The stacks have changed since. Count them again instead."))
            _store(occupant, count.scored, count.before, count.before_at)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"surplus": Standings(run.tournament, run.now).surplus}


class Counts(Body):
    counts: dict[Id, Chips] = Field(max_length=1000, description="Chips by entry id")


@command("counts", Role.FLOOR, Role.DEALER)
def report_counts(run: Run, body: Counts) -> ChipsCounted:
    """Record chip counts, by entry id.

    At a scored table they correct the stacks, and are taken only between hands. The answer adds the
    `surplus`.
    """
    if run.room.dealt:
        raise Refused(_("The app keeps the stacks of a dealt tournament. Adjust a stack instead."))
    if not body.counts:
        raise Refused(_("Type at least one chip count."))
    entries = run.entries_still_in(body.counts)
    for entry in entries:
        run.check_table_of(entry)
    occupants = lock_between_hands(run, [entry.occupant.pk for entry in entries])
    run.delay_counts(
        occupant for occupant in occupants.values() if occupant.table and not occupant.table.scored
    )
    counts = []
    for entry in entries:
        occupant, chips = occupants[entry.occupant.pk], body.counts[entry.pk]
        check_possible(run, entry, chips)
        scored = bool(occupant.table and occupant.table.scored)
        before = occupant.chips if scored else occupant.stack
        counts.append(Count(entry.pk, occupant.pk, chips, before, occupant.counted_at, scored))
        _store(occupant, scored, chips, run.now)
    return ChipsCounted(counts=counts)


def check_possible(run: Run, entry: Entry, chips: int) -> None:
    if not 0 < chips <= run.chips_in_play:
        message = _(
            "{name} cannot have {chips:,} chips: a count is between 1 and the {most:,} in play."
        )
        raise Refused(message.format(name=entry.label, chips=chips, most=run.chips_in_play))


def lock_between_hands(run: Run, ids: list[int]) -> dict[int, Occupant]:
    """Lock these occupants' scored tables and return the occupants by id. Refuse during a hand."""
    counted = Occupant.objects.filter(pk__in=ids)
    scored = set(counted.filter(table__scored=True).values_list("table__number", flat=True))
    seating.check_between_hands(seating.lock_tables(run.room, scored).values(), ids)
    run.tables.update(scored)
    return counted.select_related("table").in_bulk()


def _store(occupant: Occupant, scored: bool, chips: int | None, at: datetime | None) -> None:
    # A scored table makes its stacks public by itself, once any delay has run.
    values = {"chips": chips} if scored else {"stack": chips, "counted_at": at}
    Occupant.objects.filter(pk=occupant.pk).update(**values)
