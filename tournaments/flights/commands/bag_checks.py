"""A bag that does not hold what was signed for, and the ruling on it."""

from accounts.models import Role
from common.field_types import Chips
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import sentences
from tables.models import Occupant
from tournaments.chips.commands import counts
from tournaments.floor.commands import rulings
from tournaments.log.body import OneEntry
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import ChipChange, ChipRow, Event, Ruling


class BagChecked(Fact):
    kind = "bag_checked"
    entry: int
    signed: int
    found: int
    before: int | None

    def sentence(self, words: Words) -> str:
        message = _("{name} signed for {signed:,}, and the bag holds {found:,}.")
        message = sentences(message, self.found != self.signed and _("That needs a ruling."))
        return message.format(name=words.entry(self.entry), signed=self.signed, found=self.found)

    def touched(self) -> set[str]:
        return {f"count:{self.entry}"}

    def undo(self, run: Run) -> None:
        stint = run.flight.stints.get(entry=self.entry)
        if stint.found is None and self.found != self.signed:
            raise Refused(_("That bag has been ruled on. Report it again instead."))
        stint.found = self.before
        stint.save(update_fields=["found"])


class BagFound(OneEntry):
    found: Chips


@command("bags/check", Role.FLOOR, Role.DEALER)
def check_bag(run: Run, body: BagFound) -> BagChecked:
    """Report what a bag held when it was opened. A difference waits on the floor for a ruling."""
    entry = run.entry_still_in(body.entry_id)
    run.check_table_of(entry)
    if run.room.dealt or not entry.came_with_a_bag:
        raise Refused(_("{name} has no bag to open.").format(name=entry.label))
    stint = entry.latest_stint
    fact = BagChecked(
        entry=entry.pk, signed=stint.starting_stack, found=body.found, before=stint.found
    )
    stint.found = None if body.found == stint.starting_stack else body.found
    stint.save(update_fields=["found"])
    return fact


class BagRuling(OneEntry):
    chips: Chips


@command("bags/rule", Role.FLOOR)
def rule_on_bag(run: Run, body: BagRuling) -> Event:
    """Say what the player starts with, and why. It goes in the record and the chip ledger."""
    entry = run.entry_here(body.entry_id)
    stint = entry.latest_stint
    if stint.found is None:
        raise Refused(_("No ruling is due on the bag of {name}.").format(name=entry.label))
    if not run.caller.reason:
        raise Invalid(_("Give a reason for the record."))
    counts.check_possible(run, entry, body.chips)
    template = _("Signed for {signed:,}, found {found:,}. The player starts with {chips:,}.")
    decision = template.format(signed=stint.starting_stack, found=stint.found, chips=body.chips)
    if change := body.chips - stint.starting_stack:
        run.chips.append(ChipRow(entry=entry, kind=ChipChange.BAG, amount=change))
    Occupant.objects.filter(pk=stint.occupant_id, stack=stint.starting_stack).update(
        stack=body.chips
    )
    stint.starting_stack, stint.found = body.chips, None
    stint.save(update_fields=["starting_stack", "found"])
    run.touched.add(f"count:{entry.pk}")
    table = entry.seat.table if entry.seat else None
    ruling = Ruling(table=table, title=_("A bag"), decision=decision)
    return rulings.record(run, ruling, [entry.pk], None)
