"""Reported chip counts. They inform the room and change no chip in play."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Role
from engine.refusal import Refused
from tables.models import Occupant
from tournaments.commands.facts import Fact, things
from tournaments.commands.frame import command
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.standings import Standings


@dataclass(frozen=True, slots=True)
class Count:
    entry: int
    occupant: int
    chips: int
    before: int | None
    before_at: datetime | None


class ChipsCounted(Fact):
    kind = "chips_counted"
    counts: list[Count]

    def sentence(self, words: Words) -> str:
        counts = words.join(self.counts, lambda c: f"{words.entry(c.entry)} {c.chips:,}", "; ")
        return _("Chip counts: {counts}.").format(counts=counts)

    def touched(self) -> set[str]:
        return things("count", (count.entry for count in self.counts))

    def undo(self, run: Run) -> None:
        for count in self.counts:
            _store(count.occupant, count.before, count.before_at)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"surplus": Standings(run.tournament, run.now).surplus}


@command(Role.FLOOR)
def report_counts(run: Run, counts: Mapping[int, int]) -> ChipsCounted:
    """Record chip counts, by entry id."""
    if not counts:
        raise Refused(_("Type at least one chip count."))
    made, in_play = [], Standings(run.tournament, run.now).chips_in_play
    for entry_id, chips in counts.items():
        entry = run.entry_still_in(entry_id)
        if not 0 < chips <= in_play:
            said = _(
                "{name} cannot have {chips:,} chips: a count is between 1 and the {most:,} in play."
            )
            raise Refused(said.format(name=entry.label, chips=chips, most=in_play))
        occupant = entry.occupant
        made.append(Count(entry_id, occupant.pk, chips, occupant.stack, occupant.counted_at))
        _store(occupant.pk, chips, run.now)
    return ChipsCounted(counts=made)


def _store(occupant_id: int, chips: int | None, at: datetime | None) -> None:
    Occupant.objects.filter(pk=occupant_id).update(stack=chips, counted_at=at)
