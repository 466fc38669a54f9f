"""Creating and correcting Bust records, and keeping each entry's `bust_order` in step with them."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import Any

from django.db.models import F, Q

from common import bulk
from tournaments.busts.commands import field
from tournaments.log.run import Run
from tournaments.models import Bust, Entry, Event, Stint
from tournaments.rules import bounties, places
from tournaments.state import totals


def new(run: Run, entry: Entry, order: int, **values: Any) -> Bust:
    """Build an unsaved Bust with the bounty terms now in force. `add` saves it."""
    tournament = run.tournament
    progressive = tournament.bounty_kind == bounties.Kind.PROGRESSIVE
    defaults = {"at": run.now, "flight_id": entry.flight_id, "recorded_in": run.next_sequence}
    return Bust(
        tournament=tournament,
        entry=entry,
        order=order,
        paid_percent=tournament.bounty_paid_percent if progressive else 100,
        unit_minor=tournament.bounty_unit_minor,
        made_in=run.next_sequence,
        **defaults | values,
    )


def add(run: Run, busts: Sequence[Bust]) -> None:
    bulk.insert(Bust, busts)
    if not all(
        bust.entry.is_in and bust.synced_hand is None and not bust.back_in for bust in busts
    ):
        _update_entries(run, busts)
        return
    # The usual case needs no reading, since each of these is its entry's only final bust.
    _store_orders(run, busts, gone=())
    bulk.set_values(Stint, ["live"], ((False, bust.entry.stint_id) for bust in busts))
    run.tournament.players_left -= len(busts)


def amend(run: Run, bust: Bust, **changes: Any) -> None:
    """Correct a bust. The old row is ended but kept, so that an undo can bring it back."""
    run.busts_corrected = True
    _replace(run, bust, changes)


def buy_back_in(run: Run, bust: Bust) -> None:
    """Mark a bust as followed by a rebuy.

    A bounty that was won stays won. If nobody was named, it must come off the player's head.
    """
    run.busts_corrected |= not bust.eliminated_by
    _replace(run, bust, {"back_in": run.next_sequence})


def cancel(run: Run, bust: Bust) -> None:
    run.busts_corrected = True
    _end(run, bust)
    _update_entries(run, [bust])


def undo(run: Run, event: Event) -> None:
    """End the rows that this event made, and bring back the rows that it ended."""
    busts = run.tournament.busts
    changed = list(busts.filter(Q(made_in=event.sequence) | Q(ended_in=event.sequence)))
    if changed:
        busts.filter(made_in=event.sequence).update(ended_in=run.next_sequence)
        busts.filter(ended_in=event.sequence).update(ended_in=None)
        run.busts_corrected = True
        _update_entries(run, changed)


def set_all_tie(run: Run, synced_hand: int, all_tie: bool) -> None:
    on_that_hand = run.tournament.busts.filter(synced_hand=synced_hand)
    on_that_hand.update(all_tie=all_tie)
    _update_entries(run, list(on_that_hand.final()))


def rearrange(run: Run, groups: Sequence[Sequence[Bust]], order: int, **values: Any) -> None:
    """Reorder the busts from one hand at one table, starting at `order`.

    Each of `groups` is a tie, and the worst place comes first.
    """
    make_room(run, order, len(groups))
    busts, moved = run.tournament.busts, [bust for tied in groups for bust in tied]
    for offset, tied in enumerate(groups):
        busts.filter(pk__in=[bust.pk for bust in tied]).update(order=order + offset, **values)
    run.busts_corrected = True
    _update_entries(run, [*moved, *busts.filter(pk__in=[bust.pk for bust in moved])])


def next_order(run: Run) -> int:
    return (run.tournament.busts.order_by("order").values_list("order", flat=True).last() or 0) + 1


def make_room(run: Run, order: int, count: int = 1) -> int:
    """Shift later busts up to free `count` orders, starting at `order`. Return `order`."""
    run.tournament.busts.filter(order__gte=order).update(order=F("order") + count)
    run.tournament.entries.filter(bust_order__gte=order).update(bust_order=F("bust_order") + count)
    return order


def renumber(run: Run, orders: Mapping[int, int]) -> None:
    """Give every bust a new order, looked up by its old one. Each flight must keep its sequence."""
    busts, out = run.tournament.busts, run.tournament.entries.exclude(bust_order=None)
    for model, name, rows in ((Bust, "order", busts), (Entry, "bust_order", out)):
        old = list(rows.values_list(name, "pk"))
        bulk.set_values(model, [name], [(orders[order or 0], pk) for order, pk in old])


def _replace(run: Run, bust: Bust, changes: dict[str, Any]) -> None:
    _end(run, bust)
    amended = copy(bust)
    for name, value in (changes | {"pk": None, "made_in": run.next_sequence}).items():
        setattr(amended, name, value)
    bulk.insert(Bust, [amended])
    _update_entries(run, [bust, amended])


def _end(run: Run, bust: Bust) -> None:
    Bust.objects.filter(pk=bust.pk).update(ended_in=run.next_sequence)


def _update_entries(run: Run, changed: Collection[Bust]) -> None:
    """Update the entries of these busts, and of any others on the same hand-for-hand hand.

    No other entry's order can have changed.
    """
    ids = {bust.entry_id for bust in changed}
    final = list(Bust.objects.final().filter(entry__in=ids))
    if hands := {bust.synced_hand for bust in (*changed, *final)} - {None}:
        final += run.tournament.busts.final().filter(synced_hand__in=hands).exclude(entry__in=ids)
    out = {bust.entry_id for bust in final}
    _store_orders(run, final, gone=ids - out)
    field.set_live(ids & out, False)
    field.set_live(ids - out, True)
    totals.recount(run.tournament)


def _store_orders(run: Run, final: Collection[Bust], gone: Collection[int]) -> None:
    """Copy final busts to their entries. `gone` has the ids of entries that have none now."""
    orders = places.finishing_orders(bust.out for bust in final)
    rows: list[tuple[Any, ...]] = [
        (orders[bust.entry_id], bust.at, bust.qualified, bust.entry_id) for bust in final
    ]
    rows += [(None, None, False, pk) for pk in gone]
    bulk.set_values(Entry, ["bust_order", "busted_at", "qualified"], rows)
    run.touched.update(f"entry:{pk}" for pk in orders)
