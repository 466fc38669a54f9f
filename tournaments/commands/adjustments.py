"""Putting a dealt stack right. A dealt hand cannot be undone, since its cards have been seen."""

from django.utils.translation import gettext as _

from accounts.models import Role
from engine.refusal import Invalid, Refused
from tournaments.commands.facts import Fact
from tournaments.commands.frame import command
from tournaments.commands.reinstating import put_back_in
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.models import ChipChange, ChipRow, Event


class ChipsAdjusted(Fact):
    kind = "chips_adjusted"
    entry: int
    chips: int

    def sentence(self, words: Words) -> str:
        if self.chips > 0:
            said = _("{name} was given {chips:,} chips.")
        else:
            said = _("{chips:,} chips were taken from {name}.")
        return said.format(name=words.entry(self.entry), chips=abs(self.chips))

    def touched(self) -> set[str]:
        return {f"chips:{self.entry}"}


@command(Role.FLOOR, after_finish=True)
def adjust_chips(run: Run, entry_id: int, chips: int) -> Event:
    """Add chips to a dealt stack, or take some. A player who is out comes back in with them."""
    if not run.room.dealt:
        raise Refused(_("These chips are real. Report a chip count instead."))
    if not (chips and run.caller.reason):
        raise Invalid(_("Give the chips to add or take away, and a reason for the log."))
    entry = run.entry_here(entry_id)
    back_in = None if entry.is_in else run.record(put_back_in(run, entry))
    run.chips.append(ChipRow(entry=entry, kind=ChipChange.ADJUSTMENT, amount=chips))
    return run.record(ChipsAdjusted(entry=entry.pk, chips=chips), caused_by=back_in)
