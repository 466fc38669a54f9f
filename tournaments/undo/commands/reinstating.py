"""Reinstating a player whose bust was a mistake, however long ago it was recorded."""

from pydantic import Field

from accounts.models import Role
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.busts import lost_stacks
from tournaments.busts.commands import bust_records
from tournaments.busts.commands.comebacks import (
    cancel_before_rebuy,
    final_bust,
    re_entry_of,
    take_back_bust,
)
from tournaments.desk.commands import withdrawals
from tournaments.desk.commands.admissions import PlayersEntered
from tournaments.log import stacks
from tournaments.log.body import BeforeRebuy, OneEntry
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.sentences import reference_to
from tournaments.models import Event


class Reinstatement(OneEntry):
    before_rebuy: BeforeRebuy = None
    refund_re_entry: bool = Field(default=False, description="Unregister their re-entry with it")


@command("busts/reinstate", Role.FLOOR, after_finish=True)
def reinstate_player(run: Run, body: Reinstatement) -> Event:
    """Put a busted player back in, in their old seat if it is free. A table may have to reopen.

    It is as if they had never gone out: chips that left play come back, and so does their bounty.
    `before_rebuy` takes back the bust before that rebuy, and leaves the sale. `refund_re_entry`
    unregisters their re-entry too, and needs a director.
    """
    if body.before_rebuy:
        entry = run.entry(body.entry_id)
        if (bust := lost_stacks.chosen(entry, body.before_rebuy).bust) is None:
            message = _("No bust is on record for {name} before that rebuy.")
            raise Refused(message.format(name=entry.label))
        # Otherwise that flight's chips have been bagged, and stay as they are.
        if bust.flight_id == run.flight.pk and not run.flight.ended_at:
            stacks.have_winners_recounted(run, [bust])
            stacks.give_back(run, bust)
        return run.record(cancel_before_rebuy(run, bust))
    entry = run.entry_here(body.entry_id)
    if not body.refund_re_entry:
        return run.record(take_back_bust(run, entry))
    run.caller.actor.require(Role.CASHIER, scope=run.tournament.address)
    final_bust(entry)  # refuses if the player is still in
    if (re_entry := re_entry_of(entry)) is None:
        raise Refused(_("{name} has no re-entry that is still in.").format(name=entry.label))
    rows = re_entry.chip_ledger.filter(reverses=None, reversal=None).select_related("event")
    if later_row := rows.exclude(event__kind=PlayersEntered.kind).order_by("id").last():
        message = _("Undo this first, and give it again once they are reinstated: {event}")
        raise Refused(message.format(event=reference_to(run, later_row.event)))
    refunded = withdrawals.unregister_player.as_step(run, OneEntry(entry_id=re_entry.pk))
    won = [bust for bust in run.tournament.busts.valid() if re_entry.pk in bust.eliminated_by]
    for bust in won:
        named = [entry.pk if pk == re_entry.pk else pk for pk in bust.eliminated_by]
        bust_records.amend(run, bust, eliminated_by=named)
    knocked_out = [bust.entry_id for bust in won]
    fact = take_back_bust(run, entry).model_copy(update={"knocked_out": knocked_out})
    return run.record(fact, caused_by=refunded)
