"""Putting a player who is out back in."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Role
from engine.refusal import Refused
from tournaments.commands import bullets, bust_records, field, stacks
from tournaments.commands.facts import SeatingFact
from tournaments.commands.frame import command
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.models import Bust, Entry


@dataclass(frozen=True, slots=True)
class Slot:
    """Where a bust was in the order before a correction, told by its neighbour."""

    after: int | None  # the entry that went out just before, if any
    tied: bool = False  # with that entry


class PlayerReinstated(SeatingFact):
    kind = "player_reinstated"
    entry: int
    number: int
    occupant: int
    was: Slot
    busted_at: datetime
    eliminated_by: list[int]
    chips: int = 0  # that had left play with the bust

    def sentence(self, words: Words) -> str:
        seat = self.seats.moves[-1].to if self.seats.moves else None
        said = _("{name} is back in, at {seat}.") if seat else _("{name} is back in.")
        said += _(" Their {chips:,} chips are in play again.") if self.chips else ""
        said = said.format(name=words.entry(self.entry), seat=seat, chips=self.chips)
        return said + self.tables_opened()

    def touched(self) -> set[str]:
        own = {f"entry:{self.entry}", f"player:{self.number}", f"occupant:{self.occupant}"}
        return super().touched() | own | {f"place:{self.entry}"}


@command(Role.FLOOR, after_finish=True)
def reinstate_player(run: Run, entry_id: int) -> PlayerReinstated:
    """Put a busted player back in, in their old seat if it is free. A table may have to reopen.

    It is as if they had never gone out: chips that left play come back, and so does their bounty.
    """
    entry = run.entry_here(entry_id)
    bust = final_bust(entry)
    stacks.have_winners_recounted(run, [bust])
    fact = put_back_in(run, entry)
    return fact.model_copy(update={"chips": stacks.give_back(run, bust)})


def put_back_in(run: Run, entry: Entry, rebuying: bool = False) -> PlayerReinstated:
    """A rebuy leaves the bust on record, with its knockout. Otherwise there never was one."""
    bust, was = final_bust(entry), slot_of(run, entry)
    own = run.tournament.entries.standing().filter(number=entry.number)
    if own.filter(stint__flight=run.flight, pk__gt=entry.pk).exists():
        raise Refused(
            _("{name} has re-entered since. Undo that entry first.").format(name=entry.label)
        )
    for playing in own.still_in():
        bullets.check_free_to_play(run, playing)
    run.check_not_disqualified(entry)
    if rebuying:
        bust_records.buy_back_in(run, bust)
        stacks.forget_count(entry)
    else:
        bust_records.cancel(run, bust)
    return PlayerReinstated(
        entry=entry.pk,
        number=entry.number,
        occupant=entry.occupant.pk,
        was=was,
        busted_at=bust.at,
        eliminated_by=bust.eliminated_by,
        seats=field.seat_the_unseated(run),
    )


def final_bust(entry: Entry) -> Bust:
    if bust := entry.busts.final().first():
        return bust
    raise Refused(_("{name} is still in.").format(name=entry.label))


def slot_of(run: Run, entry: Entry) -> Slot:
    others = run.tournament.entries.out().exclude(pk=entry.pk)
    before = others.filter(bust_order__lte=entry.bust_order).order_by("bust_order", "id").last()
    return Slot(before.pk, before.bust_order == entry.bust_order) if before else Slot(None)
