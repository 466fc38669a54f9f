"""Adjusting a dealt stack. A dealt hand cannot be undone, since its cards have been seen."""

from typing import Annotated, Any

from django.http import QueryDict
from pydantic import Field

from accounts.models import Role
from common import typed
from common.field_types import NOT_BOOL
from engine.refusal import Invalid, Refused
from engine.stakes import MAX_CHIPS
from engine.translation import gettext as _
from tournaments.busts.commands.comebacks import put_back_in
from tournaments.log.body import OneEntry
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import ChipChange, ChipRow, Event


class ChipsAdjusted(Fact):
    kind = "chips_adjusted"
    is_later_step = True
    entry: int
    chips: int

    def sentence(self, words: Words) -> str:
        if self.chips > 0:
            message = _("{name} was given {chips:,} chips.")
        else:
            message = _("{chips:,} chips were taken from {name}.")
        return message.format(name=words.entry(self.entry), chips=abs(self.chips))

    def touched(self) -> set[str]:
        return {f"chips:{self.entry}"}


class Adjustment(OneEntry):
    chips: Annotated[int, Field(ge=-MAX_CHIPS, le=MAX_CHIPS), NOT_BOOL] = Field(
        description="Negative to take some away"
    )

    @classmethod
    def from_form(cls, form: QueryDict) -> dict[str, Any]:
        return {"chips": typed.chips(form.get("amount", "")) * (-1 if "take" in form else 1)}


@command("chips/adjust", Role.FLOOR, after_finish=True)
def adjust_chips(run: Run, body: Adjustment) -> Event:
    """Add chips to a dealt stack, or take some. A player who is out comes back in with them.

    It is only for a tournament that the app deals. Say why in `reason`.
    """
    if not run.room.dealt:
        raise Refused(_("These chips are real. Report a chip count instead."))
    if not (body.chips and run.caller.reason):
        raise Invalid(_("Give the chips to add or take away, and a reason for the log."))
    entry = run.entry_here(body.entry_id)
    back_in = None if entry.is_in else run.record(put_back_in(run, entry))
    run.chips.append(ChipRow(entry=entry, kind=ChipChange.ADJUSTMENT, amount=body.chips))
    return run.record(ChipsAdjusted(entry=entry.pk, chips=body.chips), caused_by=back_in)
