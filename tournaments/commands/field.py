"""Putting entries into the field and taking them out, with their order of finishing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import F, Max, Min
from django.utils.translation import gettext as _

from engine.refusal import Refused
from tables import bulk, plans
from tables.models import Occupant
from tables.rules.room import Reseating
from tournaments.commands.run import Run
from tournaments.database import batches
from tournaments.days import Days
from tournaments.models import Entry, Knockout, Stint

OUTLASTS_A_STACK = ("fixed_table", "fixed_seat", "devices", "claimed_at", "sitting_out")


@dataclass(frozen=True, slots=True)
class Slot:
    """A spot in the order of busts, told by its neighbour so that it survives renumbering."""

    after: int | None  # the entry that went out just before, if any
    tied: bool = False  # with that entry


def set_void(entry_ids: Sequence[int], void: bool) -> None:
    for batch in batches(entry_ids):
        Entry.objects.filter(pk__in=batch).update(void=void)
        _set_live(batch, not void)


def _set_live(entry_ids: Sequence[int], live: bool) -> None:
    latest = Entry.objects.filter(pk__in=entry_ids).values("stint")
    Stint.objects.filter(pk__in=latest).update(live=live)


def successor(run: Run, entry: Entry, earlier: Occupant | None, **values: Any) -> Occupant:
    """The player's stack in this room, not yet saved, with what outlasts their earlier one."""
    kept = {name: getattr(earlier, name) for name in OUTLASTS_A_STACK} if earlier else {}
    if earlier and earlier.room_id != run.room.pk:
        del kept["fixed_table"]  # a need for one chair is the player's, but the table was a room's
    return Occupant(room=run.room, **{"sitting_out": not entry.bot} | kept | values)


def begin_stints(
    run: Run, entries: Sequence[Entry], occupants: Sequence[Occupant], stacks: Sequence[int]
) -> None:
    bulk.insert(Occupant, occupants)
    stints = [
        Stint(
            entry=entry,
            flight=run.flight,
            occupant=occupant,
            number=entry.number,
            starting_stack=chips,
        )
        for entry, occupant, chips in zip(entries, occupants, stacks, strict=True)
    ]
    bulk.insert(Stint, stints)
    for entry, stint in zip(entries, stints, strict=True):
        entry.stint = stint
    bulk.update(Entry, list(entries), ["stint"])


def take_out(
    groups: Sequence[Sequence[int]], order: int, at: datetime, eliminated_by: Sequence[int]
) -> None:
    """Groups run from worst to best, and the members of one are tied."""
    for offset, group in enumerate(groups):
        Entry.objects.filter(pk__in=group).update(bust_order=order + offset, busted_at=at)
    out = [entry_id for group in groups for entry_id in group]
    _set_live(out, False)
    Knockout.objects.bulk_create(
        Knockout(entry_id=entry_id, by_id=by) for entry_id in out for by in eliminated_by
    )


def set_eliminators(entry_id: int, by: Sequence[int]) -> None:
    Knockout.objects.filter(entry=entry_id).delete()
    Knockout.objects.bulk_create(Knockout(entry_id=entry_id, by_id=pk) for pk in by)


def put_back_in(entry_ids: Sequence[int]) -> None:
    for batch in batches(entry_ids):
        Entry.objects.filter(pk__in=batch).update(bust_order=None, busted_at=None)
        _set_live(batch, True)
        Knockout.objects.filter(entry__in=batch).delete()


def seat_the_unseated(run: Run) -> Reseating:
    """For players who are back in: the seat they left if it is free, or else a drawn one."""
    if not run.room.drawn or run.flight.ended_at:
        return Reseating()
    occupants = list(
        run.room.occupants.filter(table=None, stint__live=True).order_by("stint__entry")
    )
    home = run.reseat(plans.old_seats(run.room, occupants))
    seated = {move.occupant for move in home.moves}
    guests = [each.guest for each in occupants if each.pk not in seated]
    drawn = run.reseat(plans.arrivals(run.room, guests, run.rng))
    # One plan, in which someone who came home and was then drawn away has a single move.
    moves = {move.occupant: move for move in home.moves}
    for move in drawn.moves:
        moves[move.occupant] = replace(move, origin=None) if move.occupant in seated else move
    return Reseating(tuple(moves.values()), drawn.tables)


def next_order(run: Run) -> int:
    return (run.tournament.entries.aggregate(last=Max("bust_order"))["last"] or 0) + 1


def order_for_place(run: Run, place: int, players: int, groups: int, moving: int = 0) -> int:
    """Make room for busts of which the best is to finish in this place."""
    entries = run.tournament.entries
    others = entries.out().exclude(pk=moving).order_by("bust_order")
    orders = list(others.values_list("bust_order", flat=True))
    worst = entries.standing().count() - players + 1
    if not worst - len(orders) <= place <= worst:
        raise Refused(
            _("The place must be between {best} and {worst}.").format(
                best=worst - len(orders), worst=worst
            )
        )
    earlier = worst - place
    if earlier == len(orders):
        return next_order(run)
    if earlier and orders[earlier - 1] == orders[earlier]:
        raise Refused(_("That place is inside a tie. Choose one just above or below it."))
    return _make_room(run, orders[earlier] or 0, groups)


def arrange(run: Run, groups: Sequence[Sequence[int]], held: Collection[int]) -> None:
    """Put these tied groups, the worst first, where the `held` orders are among the other busts."""
    orders = sorted(set(held))
    if missing := max(0, len(groups) - len(orders)):
        after = _make_room(run, orders[-1] + 1, missing)
        orders += range(after, after + missing)
    for order, tied in zip(orders[len(orders) - len(groups) :], groups, strict=True):
        Entry.objects.filter(pk__in=tied).update(bust_order=order)
        run.touched.update(f"entry:{pk}" for pk in tied)


def order_at(run: Run, moment: datetime) -> int:
    """Make room for a bust that happened then."""
    later = (
        run.tournament.entries.out().filter(busted_at__gt=moment).aggregate(first=Min("bust_order"))
    )
    return _make_room(run, later["first"], 1) if later["first"] else next_order(run)


def slot_of(run: Run, entry: Entry) -> Slot:
    others = run.tournament.entries.out().exclude(pk=entry.pk)
    if Days(run.tournament, run.now).await_merging:  # which keeps only each flight's own order
        others = others.filter(stint__flight=entry.flight_id)
    before = others.filter(bust_order__lte=entry.bust_order).order_by("bust_order", "id").last()
    return Slot(before.pk, before.bust_order == entry.bust_order) if before else Slot(None)


def order_for_slot(run: Run, slot: Slot) -> int:
    before = (run.entry(slot.after).bust_order or 0) if slot.after else 0
    return before if slot.tied else _make_room(run, before + 1, 1)


def _make_room(run: Run, order: int, groups: int) -> int:
    run.tournament.entries.filter(bust_order__gte=order).update(bust_order=F("bust_order") + groups)
    return order
