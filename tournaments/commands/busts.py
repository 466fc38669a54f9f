"""Bust-outs, and corrections to them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Role
from engine.refusal import Refused
from tables import plans
from tables.rules.room import SeatAddress
from tournaments.commands import bullets, field, knockouts, stacks
from tournaments.commands.facts import Fact, SeatingFact, things
from tournaments.commands.frame import command
from tournaments.commands.knockouts import Won
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.models import Entry
from tournaments.standings import Standings


class Departure(SeatingFact):
    """Players left their seats. If play has gone on since, an undo finds them new ones."""

    entries: list[int]
    numbers: list[int]

    def touched(self) -> set[str]:
        return super().touched() | self.touched_besides_seats()

    def touched_besides_seats(self) -> set[str]:
        return things("entry", self.entries) | things("player", self.numbers)

    def is_before(self, entry: Entry) -> bool:
        """Whether this is a later entry by one of these players."""
        return entry.pk > self.entries[self.numbers.index(entry.number)]

    def bring_back(self, run: Run) -> None:
        raise NotImplementedError

    def undo(self, run: Run) -> None:
        self.bring_back(run)
        super().undo(run)


class PlayersBusted(Departure):
    kind = "players_busted"
    eliminated_by: list[int]
    tied: bool
    place: int | None  # if it was recorded late
    hand: int | None = None  # its number at their table, if it was tracked
    dealt: bool = False
    late: bool = False  # found by correcting an earlier hand
    won: list[Won] = []  # bounties

    def why_final(self) -> str:
        said = _("The app dealt that hand, and its cards were seen. Adjust chips instead.")
        return said if self.dealt else ""

    def sentence(self, words: Words) -> str:
        said = ngettext("{names} is out", "{names} are out", len(self.entries))
        said += _(", tied") if self.tied else ""
        said += _(", knocked out by {by}") if self.eliminated_by else ""
        said += _(" (recorded late)") if self.place else ""
        said += _(", in hand {hand}") if self.hand else ""
        names, by = words.entries(self.entries), words.entries(self.eliminated_by)
        said = said.format(names=names, by=by, hand=self.hand) + "."
        return " ".join([said, *(each.sentence(words) for each in self.won[:4])])

    def touched_besides_seats(self) -> set[str]:
        return super().touched_besides_seats() | things("place", self.entries)

    def bring_back(self, run: Run) -> None:
        field.put_back_in(self.entries)

    def answer(self, run: Run) -> dict[str, Any]:
        finishes = Standings(run.tournament, run.now).finishes
        out = run.tournament.entries.select_related("player").in_bulk(self.entries)
        return {
            "finishes": [
                {"id": pk, "name": out[pk].label} | asdict(finishes[pk]) for pk in self.entries
            ]
        }


class BustReordered(Fact):
    kind = "bust_reordered"
    entry: int
    place: int
    was: field.Slot

    def sentence(self, words: Words) -> str:
        return _("{name} was moved to place {place}.").format(
            name=words.entry(self.entry), place=self.place
        )

    def touched(self) -> set[str]:
        return {f"entry:{self.entry}"} | things("place", filter(None, (self.entry, self.was.after)))

    def undo(self, run: Run) -> None:
        Entry.objects.filter(pk=self.entry).update(bust_order=field.order_for_slot(run, self.was))


class PlayerReinstated(SeatingFact):
    kind = "player_reinstated"
    entry: int
    number: int
    occupant: int
    was: field.Slot
    busted_at: datetime
    eliminated_by: list[int]

    def sentence(self, words: Words) -> str:
        name = words.entry(self.entry)
        if not self.seats.moves:
            return _("{name} is back in.").format(name=name)
        said = _("{name} is back in, at {seat}.").format(name=name, seat=self.seats.moves[-1].to)
        return said + self.tables_opened()

    def touched(self) -> set[str]:
        places = things("place", filter(None, (self.entry, self.was.after)))
        own = {f"entry:{self.entry}", f"player:{self.number}", f"occupant:{self.occupant}"}
        return super().touched() | places | own

    def undo(self, run: Run) -> None:
        super().undo(run)
        order = field.order_for_slot(run, self.was)
        field.take_out([[self.entry]], order, self.busted_at, self.eliminated_by)


@command(Role.FLOOR, Role.CASHIER, Role.DEALER)
def bust_players(
    run: Run,
    entry_ids: Sequence[int] = (),
    seats: Sequence[SeatAddress] = (),
    tied: bool = False,
    eliminated_by: Sequence[int] = (),
    place: int | None = None,
    by_pot: Mapping[int, Sequence[int]] | None = None,
) -> PlayersBusted:
    """Record the players who went out on one hand, worst place first."""
    if by_pot:  # a tracked hand knows who won the pot that held each one's last chip
        eliminated_by = [pk for winners in by_pot.values() for pk in winners]
    out = run.entries_still_in(entry_ids) + [_seated_at(run, seat) for seat in seats]
    ids, winners = [entry.pk for entry in out], list(dict.fromkeys(eliminated_by))
    for entry in out:
        run.check_table_of(entry)
    if place:
        run.caller.actor.require(Role.FLOOR, Role.CASHIER, scope=run.tournament.address)
    if len(set(ids)) < len(ids):
        raise Refused(_("The same player is listed twice."))
    if len(ids) >= Standings(run.tournament, run.now).field.left:
        raise Refused(_("Someone has to win: that would leave nobody in the tournament."))
    # Whoever won a missed bust's chips may have gone out since.
    eliminators = {pk: run.entry(pk) if place else run.entry_still_in(pk) for pk in winners}
    if place:
        knockouts.check_played(run.flight, eliminators.values())
    for eliminator in eliminators.values():
        if any(eliminator.number == entry.number for entry in out):
            raise Refused(
                _("{name} cannot be out and also knock someone out.").format(name=eliminator.label)
            )

    if run.room.holding_tables:
        run.save_room(holding_tables=False)
    groups = [ids] if tied else [[pk] for pk in ids]
    order = field.order_for_place(run, place, len(ids), len(groups)) if place else None
    field.take_out(groups, order or field.next_order(run), run.now, winners)
    left = run.reseat(plans.departures(entry.occupant for entry in out))
    won = []
    for entry in out:
        stacks.forfeit(run, entry)
        own = by_pot[entry.pk] if by_pot else winners
        if set(own) != set(winners):
            field.set_eliminators(entry.pk, own)
        won += knockouts.award(run, entry, [eliminators[pk] for pk in own])
    return PlayersBusted(
        won=won,
        entries=ids,
        numbers=[entry.number for entry in out],
        seats=left,
        eliminated_by=winners,
        tied=tied and len(ids) > 1,
        place=place,
    )


@command(Role.FLOOR, after_finish=True)
def reorder_bust(run: Run, entry_id: int, place: int) -> BustReordered:
    """Move a bust to another finishing place. Those in between shift by one."""
    entry = _out(run.entry(entry_id))
    was = field.slot_of(run, entry)
    order = field.order_for_place(run, place, players=1, groups=1, moving=entry.pk)
    Entry.objects.filter(pk=entry.pk).update(bust_order=order)
    return BustReordered(entry=entry.pk, place=place, was=was)


@command(Role.FLOOR, after_finish=True)
def reinstate_player(run: Run, entry_id: int, rebuying: bool = False) -> PlayerReinstated:
    """Put a busted player back in, in their old seat if it is free. A table may have to reopen."""
    entry = _out(run.entry_here(entry_id))
    own = run.tournament.entries.standing().filter(number=entry.number)
    if own.filter(stint__flight=run.flight, pk__gt=entry.pk).exists():
        raise Refused(
            _("{name} has re-entered since. Undo that entry first.").format(name=entry.label)
        )
    for playing in own.still_in():
        bullets.check_free_to_play(run, playing)
    run.check_not_disqualified(entry)
    knockouts.check_not_drawn(run, entry)
    if not rebuying:  # then they were never out, and nobody won their bounty
        knockouts.take_back(run, entry)
    was = field.slot_of(run, entry)
    eliminated_by = list(entry.knocked_out_by.values_list("by", flat=True))
    field.put_back_in([entry.pk])
    return PlayerReinstated(
        entry=entry.pk,
        number=entry.number,
        occupant=entry.occupant.pk,
        was=was,
        busted_at=entry.busted_at or run.now,
        eliminated_by=eliminated_by,
        seats=field.seat_the_unseated(run),
    )


def _out(entry: Entry) -> Entry:
    if entry.is_in:
        raise Refused(_("{name} is still in.").format(name=entry.label))
    return entry


def _seated_at(run: Run, seat: SeatAddress) -> Entry:
    if entry := run.tournament.field.with_seats().seated_at(seat).first():
        return entry
    raise Refused(_("Nobody is sitting at {seat}.").format(seat=seat))
