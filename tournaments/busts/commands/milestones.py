"""A milestone satellite, in which a stack that reaches the target wins a seat and leaves play."""

from typing import Any

from pydantic import Field

from accounts.models import Role
from common.field_types import Chips
from engine.refusal import Refused
from engine.translation import gettext as _
from tables import reseatings
from tournaments.busts.commands import bust_records
from tournaments.busts.commands.recording import Departure
from tournaments.log import stacks
from tournaments.log.body import OneEntry
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import ChipChange, ChipRow, Event
from tournaments.state.standings import Standings


class SeatWon(Departure):
    kind = "seat_won"
    chips: int

    def sentence(self, words: Words) -> str:
        message = _("{name} wins a seat with {chips:,} chips, which leave play.")
        return message.format(name=words.entries(self.entries), chips=self.chips)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"place": Standings(run.tournament, run.now).finishes[self.entries[0]].place}


class Qualification(OneEntry):
    chips: Chips = Field(description="Their whole stack, as counted")


@command("qualify", Role.FLOOR)
def qualify(run: Run, body: Qualification) -> SeatWon:
    """Give a seat to a player who has reached `target_chips`. All of their chips leave play.

    The cage can give them their ticket at once. The answer adds their `place`, which counts the
    seats won so far. Undo it or reinstate the player to correct it.
    """
    entry, target = run.entry_still_in(body.entry_id), run.tournament.target_chips
    if not target:
        raise Refused(_("This is not a milestone satellite. Give it a milestone in Settings."))
    if body.chips < target:
        message = _("{name} has {chips:,} chips, and a seat takes {target:,}.")
        raise Refused(message.format(name=entry.label, chips=body.chips, target=target))
    if (exact := stacks.exact_stack(run, entry)) not in (None, body.chips):
        message = _("The dealer has {name} on {chips:,} chips. Correct that stack first.")
        raise Refused(message.format(name=entry.label, chips=exact))
    others = Standings(run.tournament, run.now).players_left - 1
    if body.chips > run.chips_in_play - others:
        message = _("{chips:,} would leave the others with nothing: {issued:,} chips are in play.")
        raise Refused(message.format(chips=body.chips, issued=run.chips_in_play))
    table = entry.seat.table if entry.seat else None
    order = bust_records.next_order(run)
    bust_records.add(run, [bust_records.new(run, entry, order, table=table, qualified=True)])
    left = run.reseat(reseatings.departures([entry.occupant]))
    run.chips.append(ChipRow(entry=entry, kind=ChipChange.MILESTONE, amount=-body.chips))
    return SeatWon(entries=[entry.pk], numbers=[entry.number], chips=body.chips, seats=left)


def check_seats_won(run: Run, cause: Event) -> None:
    """Refuse any command that would take a won seat away, or let its winner play on."""
    tournament = run.tournament
    if not (tournament.target_chips or "setting:target_chips" in run.touched):
        return
    won = list(tournament.busts.valid().filter(qualified=True).select_related("entry__player"))
    if not won:
        return
    if not tournament.target_chips:
        raise Refused(_("Seats have been won at the milestone, so it cannot be taken away."))
    later = tournament.entries.valid().filter(number__in=[bust.entry.number for bust in won])
    latest = dict(later.order_by("id").values_list("number", "pk"))
    for bust in won:
        if bust.back_in or bust.eliminated_by or latest.get(bust.entry.number) != bust.entry_id:
            message = _("{name} has won a seat, so their play is over. If not, reinstate them.")
            raise Refused(message.format(name=bust.entry.label))
    if (seats := Standings(tournament, run.now).seats) < len(won):
        message = _("That would make {won} winners, and the pool pays for only {seats} seats.")
        raise Refused(message.format(won=len(won), seats=seats))
