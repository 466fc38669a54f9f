"""Comparing the chips on the tables with those that were issued."""

from typing import Annotated, Any

from pydantic import Field

from accounts.models import Role
from common.field_types import IN_CHIPS, NOT_BOOL
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import sentences
from tournaments.chips.audit import totals_of
from tournaments.log.body import Body
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import ChipChange, ChipRow


class ChipsAudited(Fact):
    kind = "chips_audited"
    issued: int
    counted: int
    corrected: bool

    def sentence(self, words: Words) -> str:
        over = self.counted - self.issued
        message = _("Chip audit: {counted:,} counted and {issued:,} issued.")
        if over > 0:
            message = _(
                "Chip audit: {counted:,} counted and {issued:,} issued, a surplus of {by:,}."
            )
        elif over:
            message = _(
                "Chip audit: {counted:,} counted and {issued:,} issued, a shortfall of {by:,}."
            )
        message = sentences(message, self.corrected and _("The chips in play are now as counted."))
        return message.format(counted=self.counted, issued=self.issued, by=abs(over))

    def answer(self, run: Run) -> dict[str, Any]:
        return {
            "counted": self.counted,
            "issued": self.issued,
            "difference": self.counted - self.issued,
        }


class Audit(Body):
    counted: Annotated[int, Field(ge=0, le=10**17), NOT_BOOL, IN_CHIPS] | None = None
    correct: bool = False


@command("chips/audit", Role.FLOOR, after_finish=True)
def audit_chips(run: Run, body: Audit) -> ChipsAudited:
    """Log the players' counts, or a total of your own, against the chips issued.

    With `correct`, a director enters the difference in the chip ledger, and gives a reason.

    The answer adds `counted`, `issued` and their `difference`.
    """
    audit = totals_of(run.tournament)
    if body.counted is None and audit.uncounted:
        message = _("Players with no chip count: {count:,}. Count them, or give the total.")
        raise Refused(message.format(count=audit.uncounted))
    counted = audit.counted if body.counted is None else body.counted
    if body.correct and counted != audit.issued:
        run.caller.actor.require(Role.DIRECTOR, scope=run.tournament.address)
        if run.room.dealt:
            raise Refused(
                _("The app keeps the stacks of a dealt tournament. Adjust a stack instead.")
            )
        if not (run.caller.reason and counted):
            raise Invalid(_("Give the chips counted, and a reason for the log."))
        run.chips.append(ChipRow(kind=ChipChange.ADJUSTMENT, amount=counted - audit.issued))
    return ChipsAudited(issued=audit.issued, counted=counted, corrected=bool(run.chips))
