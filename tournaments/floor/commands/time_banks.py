"""Time-bank chips. The shot clock itself runs on the dealer's screen, and is not logged."""

from typing import Any

from django.db.models import F
from pydantic import Field

from accounts.models import Role
from common.field_types import Count
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.log.body import OneEntry
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Entry
from tournaments.state.shot_clock import ShotClock
from tournaments.state.standings import Standings


class TimeBankUsed(Fact):
    kind = "time_bank_used"
    entry: int
    left: int
    topped_up: bool

    def sentence(self, words: Words) -> str:
        message = ngettext(
            "{name} used a time-bank chip, and has one left.",
            "{name} used a time-bank chip, and has {left} left.",
            self.left,
        )
        return message.format(name=words.entry(self.entry), left=self.left)

    def undo(self, run: Run) -> None:
        self.count(run, -1)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"time_banks": self.left}

    def count(self, run: Run, used: int) -> None:
        column = "final_banks_used" if self.topped_up else "banks_used"
        Entry.objects.filter(pk=self.entry).update(**{column: F(column) + used})
        # The fact has no touch key, so that it blocks no undo, but the player's phone must refresh.
        run.touched.add(f"count:{self.entry}")


class TimeBank(OneEntry):
    time_banks: Count | None = Field(
        default=None, description="How many you saw that they had. Refused if that has changed"
    )


@command("time-banks", Role.FLOOR, Role.DEALER)
def use_time_bank(run: Run, body: TimeBank) -> TimeBankUsed:
    """Take one of a player's time-bank chips. The answer adds their `time_banks` now."""
    entry = run.entry_still_in(body.entry_id)
    run.check_table_of(entry)
    if (clock := ShotClock.of(Standings(run.tournament, run.now))) is None:
        raise Refused(_("The shot clock is not in use."))
    if not (chips := clock.chips_of(entry)):
        raise Refused(_("{name} has no time-bank chip left.").format(name=entry.label))
    if body.time_banks not in (None, chips):
        raise Refused(_("{name} has {count} by now.").format(name=entry.label, count=chips))
    fact = TimeBankUsed(entry=entry.pk, left=chips - 1, topped_up=bool(clock.topped_up_to))
    fact.count(run, 1)
    return fact
