"""Putting a player who is out back in."""

from dataclasses import dataclass
from datetime import datetime

from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import sentences
from tournaments.busts.commands import bust_records, field
from tournaments.log import stacks
from tournaments.log.facts import Fact, SeatingFact, touch_keys
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Bust, Entry


@dataclass(frozen=True, slots=True)
class Slot:
    """Where a bust stood in the order before a correction, given by the bust just before it."""

    after: int | None  # the entry that went out just before, if any
    tied: bool = False  # whether it tied with that entry


class PlayerReinstated(SeatingFact):
    kind = "player_reinstated"
    is_later_step = True
    entry: int
    number: int
    occupant: int
    was: Slot
    busted_at: datetime
    eliminated_by: list[int]
    chips: int = 0  # chips that had left play with the bust
    knocked_out: list[int] = []  # knockouts taken over from a refunded re-entry

    def sentence(self, words: Words) -> str:
        seat = self.seats.moves[-1].to if self.seats.moves else None
        message = _("{name} is back in, at {seat}.") if seat else _("{name} is back in.")
        message = sentences(message, self.chips and _("Their {chips:,} chips are in play again."))
        message = message.format(name=words.entry(self.entry), seat=seat, chips=self.chips)
        return sentences(message, self.tables_opened())

    def touched(self) -> set[str]:
        player_keys = {f"entry:{self.entry}", f"player:{self.number}", f"occupant:{self.occupant}"}
        return (
            super().touched()
            | player_keys
            | {f"place:{self.entry}"}
            | touch_keys("entry", self.knocked_out)
        )


class BustCancelled(Fact):
    kind = "bust_cancelled"
    entry: int

    def sentence(self, words: Words) -> str:
        message = _("{name} had not gone out before their rebuy, which stands unless it is undone.")
        return message.format(name=words.entry(self.entry))

    def why_not_undoable(self) -> str:
        return _("If they were knocked out after all, say who did it.")

    def touched(self) -> set[str]:
        return {f"entry:{self.entry}"}


def re_entry_of(entry: Entry) -> Entry | None:
    """Return the re-entry that followed this entry in its flight, if it is still in."""
    later = entry.tournament.entries.valid().filter(number=entry.number, pk__gt=entry.pk)
    following = later.filter(stint__flight=entry.flight_id).order_by("id").first()
    return following if following and following.is_in else None


def cancel_before_rebuy(run: Run, bust: Bust) -> BustCancelled:
    bust_records.cancel(run, bust)
    return BustCancelled(entry=bust.entry_id)


def take_back_bust(run: Run, entry: Entry) -> PlayerReinstated:
    """Reinstate a player whose bust was a mistake, with any chips that left play with them."""
    bust = final_bust(entry)
    stacks.have_winners_recounted(run, [bust])
    fact = put_back_in(run, entry)
    return fact.model_copy(update={"chips": stacks.give_back(run, bust)})


def put_back_in(run: Run, entry: Entry, rebuying: bool = False) -> PlayerReinstated:
    """Put a player back in and seat them.

    If they are `rebuying`, the bust and its knockout stay on record. Otherwise the bust is
    cancelled.
    """
    bust, was = final_bust(entry), slot_of(run, entry)
    player_entries = run.tournament.entries.valid().filter(number=entry.number)
    if player_entries.filter(stint__flight=run.flight, pk__gt=entry.pk).exists():
        message = _("{name} has re-entered since. Undo that entry first, or ask a director.")
        raise Refused(message.format(name=entry.label))
    for playing in player_entries.still_in():
        field.check_free_to_play(run, playing)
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
