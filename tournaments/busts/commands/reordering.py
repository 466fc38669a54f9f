"""Correcting a finishing place, a tie or the winner."""

from pydantic import Field

from accounts.models import Role
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.busts.commands import bust_records, placing
from tournaments.busts.commands.comebacks import Slot, final_bust, slot_of, take_back_bust
from tournaments.busts.commands.recording import Busts, bust_players
from tournaments.log.body import OneEntry, Place, WinnerRebuys
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Entry, Event
from tournaments.state.standings import Standings


class BustReordered(Fact):
    kind = "bust_reordered"
    is_later_step = True
    entry: int
    place: int
    was: Slot
    tied: bool = False

    def sentence(self, words: Words) -> str:
        message = (
            _("{name} was moved to place {place}, in a tie.")
            if self.tied
            else _("{name} was moved to place {place}.")
        )
        return message.format(name=words.entry(self.entry), place=self.place)

    def touched(self) -> set[str]:
        return {f"entry:{self.entry}", f"place:{self.entry}"}


class Reorder(OneEntry):
    place: Place
    tied: bool = Field(default=False, description="With whoever is in that place now")
    winner_rebuys: WinnerRebuys = None


@command("busts/reorder", Role.FLOOR, after_finish=True)
def reorder_bust(run: Run, body: Reorder) -> Event:
    """Move a player to another finishing place. Those in between shift by one.

    With `tied`, they tie with whoever is in that place. After the finish, it can change the winner.
    """
    entry, swap = run.entry(body.entry_id), None
    if entry.qualified:
        raise Refused(_("{name} won a seat. If not, reinstate them.").format(name=entry.label))
    if run.tournament.finished_at and not body.tied and (entry.is_in or body.place == 1):
        was = Slot(None) if entry.is_in else slot_of(run, entry)
        swap = _change_the_winner(run, entry, body.place)
        if not entry.is_in:
            return run.record(BustReordered(entry=entry.pk, place=body.place, was=was), swap)
        entry = run.entry(body.entry_id)
    bust, was = final_bust(entry), slot_of(run, entry)
    if body.tied:
        bust_records.amend(run, bust, **placing.tie_with_place(run, body.place, entry))
    else:
        when = (bust.at, bust.recorded_in) if body.winner_rebuys is None else None
        after = placing.after_rebuys(bust.eliminated_by, body.winner_rebuys)
        unsure = bust.eliminated_by if body.winner_rebuys is None else ()
        order = placing.order_for_place(
            run, body.place, [entry], when=when, after=after, winners=unsure
        )
        bust_records.amend(run, bust, order=order, synced_hand=None)
    return run.record(
        BustReordered(entry=entry.pk, place=body.place, was=was, tied=body.tied), swap
    )


def _change_the_winner(run: Run, entry: Entry, place: int) -> Event:
    """Correct a last bust of the wrong player: one comes back in, and the other goes out."""
    standings, out = Standings(run.tournament, run.now), run.tournament.entries.busted()
    last = list(out.filter(bust_order=out.order_by("-bust_order").values("bust_order")[:1]))
    if run.room.dealt:
        raise Refused(_("The app dealt this tournament, so its winner stands."))
    if entry.is_in and place <= standings.players_left + len(standings.qualifiers):
        raise Refused(_("{name} is in that place already.").format(name=entry.label))
    if entry.is_in and len(last) != 1:
        raise Refused(_("Reinstate whoever was not out, and then bust the player who was."))
    if not entry.is_in and standings.players_left > 1:
        raise Refused(_("Open the player who really went out, and give them their place."))
    loser, winner = (entry, last[0]) if entry.is_in else (standings.survivors[0], entry)
    mistake = final_bust(winner)
    named = mistake.eliminated_by if winner in last else [loser.pk] * bool(mistake.eliminated_by)
    eliminated_by = [winner.pk if pk == loser.pk else pk for pk in named]
    back_in = run.record(take_back_bust(run, run.entry_here(winner.pk)))
    fact = bust_players.work(
        run, Busts(entry_ids=[loser.pk], eliminated_by=eliminated_by), at=mistake.at
    )
    assert isinstance(fact, Fact)
    return run.record(fact, caused_by=back_in)
