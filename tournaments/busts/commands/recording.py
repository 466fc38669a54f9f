"""Recording bust-outs."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, Self

from pydantic import Field, model_validator

from accounts.models import Role
from common.field_types import Id
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import ngettext, sentences
from tables import reseatings
from tables.rules.room import SeatAddress
from tournaments.busts.commands import bust_records, knockouts, placing
from tournaments.busts.commands.knockouts import Won
from tournaments.log import stacks
from tournaments.log.body import Body, Place, Seat, WinnerRebuys, Winners
from tournaments.log.facts import SeatingFact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Entry
from tournaments.state.standings import Standings


class Departure(SeatingFact):
    """A fact in which players left their seats.

    If play has resumed, an undo finds them new seats.
    """

    entries: list[int]
    numbers: list[int]

    def touched(self) -> set[str]:
        return super().touched() | self.touched_besides_seats()

    def touched_besides_seats(self) -> set[str]:
        return touch_keys("entry", self.entries) | touch_keys("player", self.numbers)

    def is_later_entry(self, entry: Entry) -> bool:
        """Whether this entry is a later one by a player who departed here."""
        return entry.pk > self.entries[self.numbers.index(entry.number)]

    def bring_back(self, run: Run) -> None:
        """Undo everything except the change of seats."""

    def undo(self, run: Run) -> None:
        self.bring_back(run)
        super().undo(run)


class PlayersBusted(Departure):
    kind = "players_busted"
    is_later_step = True
    shared_key_prefixes = ("place:",)
    eliminated_by: list[int]
    tied: bool
    place: int | None  # set if the bust was recorded late
    hand: int | None = None  # the hand's number at their table, if it was tracked
    dealt: bool = False
    late: bool = False  # found by correcting an earlier hand
    won: list[Won] = []  # bounties

    def why_not_undoable(self) -> str:
        message = _("The app dealt that hand, and its cards were seen. Adjust chips instead.")
        return message if self.dealt else ""

    def sentence(self, words: Words) -> str:
        count = len(self.entries)
        if self.tied and self.eliminated_by:
            message = ngettext(
                "{names} is out, tied, knocked out by {by}.",
                "{names} are out, tied, knocked out by {by}.",
                count,
            )
        elif self.eliminated_by:
            message = ngettext(
                "{names} is out, knocked out by {by}.",
                "{names} are out, knocked out by {by}.",
                count,
            )
        elif self.tied:
            message = ngettext("{names} is out, tied.", "{names} are out, tied.", count)
        else:
            message = ngettext("{names} is out.", "{names} are out.", count)
        names, by = words.entries(self.entries), words.entries(self.eliminated_by)
        message = sentences(
            message,
            self.place and _("It was recorded late."),
            self.hand and _("It was in hand {hand}."),
        ).format(names=names, by=by, hand=self.hand)
        return " ".join([message, *(prize.sentence(words) for prize in self.won[:4])])

    def touched_besides_seats(self) -> set[str]:
        return super().touched_besides_seats() | touch_keys("place", self.entries)

    def answer(self, run: Run) -> dict[str, Any]:
        orders = Entry.objects.filter(pk__in=self.entries).values_list("bust_order", flat=True)
        finishes = Standings(run.tournament, run.now, out_since=min(filter(None, orders))).finishes
        out = {pk: run.in_hand.get(pk) or run.entry(pk) for pk in self.entries}
        return {
            "finishes": [
                {"id": pk, "name": out[pk].label} | asdict(finishes[pk]) for pk in self.entries
            ]
        }


class Busts(Body):
    entry_ids: list[Id] = Field(default=[], max_length=1000, description="Worst place first")
    seats: list[Seat] = Field(default=[], max_length=1000, description="In place of entry ids")
    tied: bool = False
    eliminated_by: Winners = []
    place: Place | None = Field(
        default=None, description="For a missed bust: where the best of them came"
    )
    winner_rebuys: WinnerRebuys = None

    @model_validator(mode="after")
    def _names_somebody(self) -> Self:
        if not (self.entry_ids or self.seats):
            raise ValueError(_("say who is out"))
        return self


@command("busts", Role.FLOOR, Role.CASHIER, Role.DEALER)
def bust_players(
    run: Run, /, body: Busts, by_pot: Mapping[int, Sequence[int]] | None = None, **record: Any
) -> PlayersBusted:
    """Record the players who went out on one hand, worst place first.

    Name them by `entry_ids` or by `seats`. `eliminated_by` wins the bounty, and several players
    split it.

    `place` inserts a bust that was missed. One player with a `place` and `tied` ties with whoever
    is in that place. `winner_rebuys` is needed where it decides a progressive bounty.

    The answer adds each player's finish, in `finishes`.
    """
    eliminated_by = body.eliminated_by
    if by_pot:  # a tracked hand knows who won the pot with each player's last chip
        eliminated_by = [pk for winners in by_pot.values() for pk in winners]
    out = run.entries_still_in(body.entry_ids) + [
        _seated_at(run, SeatAddress(at.table, at.seat)) for at in body.seats
    ]
    ids = [entry.pk for entry in out]
    _check_can_bust(run, out, late=bool(body.place))
    winners = _winners(run, eliminated_by, out, late=bool(body.place))
    if run.room.holding_tables:
        run.save_room(holding_tables=False)
    if body.place and body.tied and len(out) == 1:
        record |= placing.tie_with_place(run, body.place, out[0])
    elif body.place:
        when = (record["at"], run.next_sequence) if "at" in record else None
        after = placing.after_rebuys(winners, body.winner_rebuys)
        groups = 1 if body.tied else len(out)
        unsure = winners if body.winner_rebuys is None and when is None else ()
        record["order"] = placing.order_for_place(run, body.place, out, groups, when, after, unsure)
    else:
        record = _fields_for_new_bust(run) | record
    first, busts = record.pop("order"), []
    for index, entry in enumerate(out):
        knocked_out_by = {"eliminated_by": list(by_pot[entry.pk] if by_pot else winners)}
        table = {"table": entry.seat.table if entry.seat else None}
        order = first if body.tied else first + index
        busts.append(bust_records.new(run, entry, order, **knocked_out_by | table | record))
    bust_records.add(run, busts)
    run.in_hand |= {entry.pk: entry for entry in out}
    left = run.reseat(reseatings.departures(entry.occupant for entry in out))
    if body.place:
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
        tied=body.tied and (len(ids) > 1 or bool(body.place)),
        place=body.place,
    )


def _check_can_bust(run: Run, out: Sequence[Entry], late: bool) -> None:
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


def _fields_for_new_bust(run: Run) -> dict[str, Any]:
    """Return the Bust fields for a bust that has just happened."""
    values: dict[str, Any] = {"order": bust_records.next_order(run)}
    if synced := run.flight.synced_hand:
        values |= {"synced_hand": synced.began, "all_tie": synced.all_tie}
    return values


def _seated_at(run: Run, seat: SeatAddress) -> Entry:
    if entry := run.tournament.field.with_seats().seated_at(seat).first():
        return entry
    raise Refused(_("Nobody is sitting at {seat}.").format(seat=seat))
