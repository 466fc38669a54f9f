"""Bust-outs, and corrections to them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Role
from engine.refusal import Refused
from tables import plans
from tables.rules.room import SeatAddress
from tournaments.commands import bullets, bust_records, field, knockouts, placing, stacks
from tournaments.commands.facts import Fact, SeatingFact, things
from tournaments.commands.frame import command
from tournaments.commands.knockouts import Won
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.models import Bust, Entry, Event
from tournaments.standings import Standings


@dataclass(frozen=True, slots=True)
class Slot:
    """Where a bust was in the order before a correction, told by its neighbour."""

    after: int | None  # the entry that went out just before, if any
    tied: bool = False  # with that entry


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
        """All of the undo but the seats."""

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
    was: Slot
    tied: bool = False

    def sentence(self, words: Words) -> str:
        said = (
            _("{name} was moved to place {place}, in a tie.")
            if self.tied
            else _("{name} was moved to place {place}.")
        )
        return said.format(name=words.entry(self.entry), place=self.place)

    def touched(self) -> set[str]:
        return {f"entry:{self.entry}", f"place:{self.entry}"}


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


@command(Role.FLOOR, Role.CASHIER, Role.DEALER)
def bust_players(
    run: Run,
    /,
    entry_ids: Sequence[int] = (),
    seats: Sequence[SeatAddress] = (),
    tied: bool = False,
    eliminated_by: Sequence[int] = (),
    place: int | None = None,
    winner_rebuys: int | None = None,
    by_pot: Mapping[int, Sequence[int]] | None = None,
    **record: Any,
) -> PlayersBusted:
    """Record the players who went out on one hand, worst place first.

    One player with a `place` and `tied` ties with whoever is in that place.
    """
    if by_pot:  # a tracked hand knows who won the pot that held each one's last chip
        eliminated_by = [pk for winners in by_pot.values() for pk in winners]
    out = run.entries_still_in(entry_ids) + [_seated_at(run, seat) for seat in seats]
    ids = [entry.pk for entry in out]
    _check_can_go(run, out, late=bool(place))
    winners = _winners(run, eliminated_by, out, late=bool(place))
    if run.room.holding_tables:
        run.save_room(holding_tables=False)
    if place and tied and len(out) == 1:
        record |= placing.beside_place(run, place, out[0])
    elif place:
        when = (record["at"], run.next_sequence) if "at" in record else None
        after = placing.after_rebuys(winners, winner_rebuys)
        groups = 1 if tied else len(out)
        record["order"] = placing.order_for_place(run, place, out, groups, when, after)
    else:
        record = _now(run) | record
    first, busts = record.pop("order"), []
    for index, entry in enumerate(out):
        own = {"eliminated_by": list(by_pot[entry.pk] if by_pot else winners)}
        table = {"table": entry.seat.table if entry.seat else None}
        order = first if tied else first + index
        busts.append(bust_records.new(run, entry, order, **own | table | record))
    bust_records.add(run, busts)
    left = run.reseat(plans.departures(entry.occupant for entry in out))
    if place:
        run.busts_corrected = True
        knockouts.check_winners_were_in(run, ids if winners else ())
    won = []
    for bust in busts:
        stacks.forfeit(run, bust.entry)
        won += knockouts.award(run, bust)
    return PlayersBusted(
        won=won,
        entries=ids,
        numbers=[entry.number for entry in out],
        seats=left,
        eliminated_by=list(winners),
        tied=tied and (len(ids) > 1 or bool(place)),
        place=place,
    )


def _check_can_go(run: Run, out: Sequence[Entry], late: bool) -> None:
    for entry in out:
        run.check_table_of(entry)
    if late:
        run.caller.actor.require(Role.FLOOR, Role.CASHIER, scope=run.tournament.address)
    if len(set(out)) < len(out):
        raise Refused(_("The same player is listed twice."))
    if len(out) >= Standings(run.tournament, run.now).field.left:
        raise Refused(_("Someone has to win: that would leave nobody in the tournament."))


def _winners(run: Run, ids: Sequence[int], out: Sequence[Entry], late: bool) -> dict[int, Entry]:
    # Whoever won a missed bust's chips may have gone out since.
    winners = {pk: run.entry(pk) if late else run.entry_still_in(pk) for pk in ids}
    if late:
        knockouts.check_played(run.flight, winners.values())
    for winner in winners.values():
        if any(winner.number == entry.number for entry in out):
            raise Refused(
                _("{name} cannot be out and also knock someone out.").format(name=winner.label)
            )
    return winners


def _now(run: Run) -> dict[str, Any]:
    """The values of a Bust that has just happened."""
    values: dict[str, Any] = {"order": bust_records.next_order(run)}
    if synced := run.flight.synced_hand:
        values |= {"synced_hand": synced.began, "all_tie": synced.all_tie}
    return values


@command(Role.FLOOR, after_finish=True)
def reorder_bust(
    run: Run, entry_id: int, place: int, tied: bool = False, winner_rebuys: int | None = None
) -> Event:
    """Move a player to another finishing place. Those in between shift by one.

    With `tied`, they tie with whoever is in that place. After the finish, it can change the winner.
    """
    entry, swap = run.entry(entry_id), None
    if run.tournament.finished_at and not tied and (entry.is_in or place == 1):
        swap = _change_the_winner(run, entry, place)
        if not entry.is_in:
            return swap
        entry = run.entry(entry_id)
    bust, was = _final_bust(entry), _slot_of(run, entry)
    if tied:
        bust_records.amend(run, bust, **placing.beside_place(run, place, entry))
    else:
        when = (bust.at, bust.recorded_in) if winner_rebuys is None else None
        after = placing.after_rebuys(bust.eliminated_by, winner_rebuys)
        order = placing.order_for_place(run, place, [entry], when=when, after=after)
        bust_records.amend(run, bust, order=order, synced_hand=None)
    return run.record(BustReordered(entry=entry.pk, place=place, was=was, tied=tied), swap)


def _change_the_winner(run: Run, entry: Entry, place: int) -> Event:
    """The wrong player was busted last. One comes back in, and the other goes out instead."""
    standings, out = Standings(run.tournament, run.now), run.tournament.entries.out()
    last = list(out.filter(bust_order=out.order_by("-bust_order").values("bust_order")[:1]))
    if run.room.dealt:
        raise Refused(_("The app dealt this tournament, so its winner stands."))
    if entry.is_in and place <= standings.players_left:
        raise Refused(_("{name} is in that place already.").format(name=entry.label))
    if entry.is_in and len(last) != 1:
        raise Refused(_("Open the player who really won, and give them first place."))
    if not entry.is_in and standings.players_left > 1:
        raise Refused(_("Open the player who really went out, and give them their place."))
    loser, winner = (entry, last[0]) if entry.is_in else (standings.winners[0], entry)
    mistake = _final_bust(winner)
    named = mistake.eliminated_by if winner in last else [loser.pk] * bool(mistake.eliminated_by)
    eliminated_by = [winner.pk if pk == loser.pk else pk for pk in named]
    back_in = run.record(put_back_in(run, run.entry_here(winner.pk)))
    fact = bust_players.work(run, [loser.pk], eliminated_by=eliminated_by, at=mistake.at)
    assert isinstance(fact, Fact)
    return run.record(fact, caused_by=back_in)


@command(Role.FLOOR, after_finish=True)
def reinstate_player(run: Run, entry_id: int) -> PlayerReinstated:
    """Put a busted player back in, in their old seat if it is free. A table may have to reopen.

    It is as if they had never gone out: chips that left play come back, and so does their bounty.
    """
    entry = run.entry_here(entry_id)
    bust = _final_bust(entry)
    stacks.have_winners_recounted(run, [bust])
    fact = put_back_in(run, entry)
    return fact.model_copy(update={"chips": stacks.give_back(run, bust)})


def put_back_in(run: Run, entry: Entry, rebuying: bool = False) -> PlayerReinstated:
    """A rebuy leaves the bust on record, with its knockout. Otherwise there never was one."""
    bust, was = _final_bust(entry), _slot_of(run, entry)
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


def _final_bust(entry: Entry) -> Bust:
    if bust := entry.busts.final().first():
        return bust
    raise Refused(_("{name} is still in.").format(name=entry.label))


def _slot_of(run: Run, entry: Entry) -> Slot:
    others = run.tournament.entries.out().exclude(pk=entry.pk)
    before = others.filter(bust_order__lte=entry.bust_order).order_by("bust_order", "id").last()
    return Slot(before.pk, before.bust_order == entry.bust_order) if before else Slot(None)


def _seated_at(run: Run, seat: SeatAddress) -> Entry:
    if entry := run.tournament.field.with_seats().seated_at(seat).first():
        return entry
    raise Refused(_("Nobody is sitting at {seat}.").format(seat=seat))
