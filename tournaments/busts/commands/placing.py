"""Where a bust goes in the order, when staff give its finishing place or record it late."""

from collections.abc import Collection, Sequence
from datetime import datetime
from math import inf
from typing import Any

from django.db.models import Max, Q

from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.busts.commands import bust_records
from tournaments.log.run import Run
from tournaments.models import Bust, Entry, Flight
from tournaments.rules.bounties import Kind

Moment = tuple[datetime, int]  # a time, and a sequence number in the log to break a tie


def tie_with_place(run: Run, place: int, entry: Entry) -> dict[str, Any]:
    """Return the Bust fields that make this entry tie with whoever is in this place now."""
    out = run.tournament.entries.busted().order_by("bust_order", "id")
    index = run.tournament.entries.valid().count() - place
    holder = out[index : index + 1].first() if index >= 0 else None
    holders = out.filter(bust_order=holder.bust_order if holder else 0).exclude(pk=entry.pk)
    bust = Bust.objects.final().filter(entry__in=holders).order_by("order").last()
    if bust is None:
        raise Refused(_("Nobody else is out in place {place} to tie with.").format(place=place))
    if bust.flight_id != entry.flight_id:
        message = _("{name} went out in {flight}, so they cannot tie.")
        raise Refused(message.format(name=bust.entry.label, flight=run.flight_of(bust.entry).label))
    return {name: getattr(bust, name) for name in ("order", "synced_hand", "table", "all_tie")}


def order_for_place(
    run: Run,
    place: int,
    entries: Sequence[Entry],
    groups: int = 1,
    when: Moment | None = None,
    after: int = 0,
    winners: Collection[int] = (),
) -> int:
    """Make room for these entries' busts so that the best finishes in `place`. Return the order.

    Busts that a rebuy followed have no place, so `place` does not say where the new busts go among
    them. They go by `when` they happened, or else as early as possible but after the order `after`.
    If that would mean guessing which stack of one of the `winners` won the bounty, this refuses.
    """
    ids, busts = [entry.pk for entry in entries], run.tournament.busts
    finishing = busts.exclude(entry__in=ids).filter(qualified=False).finishing_orders()
    orders = sorted(finishing.values())
    worst = run.tournament.entries.valid().count() - len(ids) + 1
    if not worst - len(orders) <= place <= worst:
        message = _("The place must be between {best} and {worst}.")
        raise Refused(message.format(best=worst - len(orders), worst=worst))
    earlier = worst - place
    previous = orders[earlier - 1] if earlier else 0
    following = orders[earlier] if earlier < len(orders) else bust_records.next_order(run)
    if previous == following:
        raise Refused(_("That place is inside a tie. Join the tie, or choose a place beside it."))
    between = busts.valid().filter(order__gt=previous, order__lte=following)
    near = list(between.select_related("flight"))
    # Ignore the time if it is later than a bust that this one is said to come before.
    if when and any(
        _moment(bust) < when for bust in near if not bust.back_in and bust.entry_id not in ids
    ):
        when = None
    before = _known_to_be_before(near, run, entries, when)
    last = min(max(previous, after, *before, 0), following - 1)
    if not when:
        # A stack that was bought after the next player went out cannot have won this knockout.
        until = min((bust.recorded_in for bust in near if bust.order == following), default=inf)
        rebought = [
            bust for bust in near if bust.order > last and bust.back_in and bust.back_in < until
        ]
        _check_not_in_doubt(run, rebought, winners)
    return bust_records.make_room(run, last + 1, groups)


def after_rebuys(winners: Collection[int], count: int | None) -> int:
    """Return the order of the bust that came before the winners' rebuy number `count`, or 0."""
    if not count:
        return 0
    rebought = Bust.objects.rebought().filter(entry__in=winners).order_by("order")
    if (bust := rebought[count - 1 : count].first()) is None:
        raise Refused(_("The winner has not gone out and rebought that many times."))
    return bust.order


def order_at(run: Run, flight: Flight, recorded_before: Q) -> int:
    """Return the order that follows every bust that matches `recorded_before`."""
    played = Q(flight=flight) | Q(flight__day__lt=flight.day)
    earlier = run.tournament.busts.filter(played, recorded_before)
    return (earlier.aggregate(last=Max("order"))["last"] or 0) + 1


def _check_not_in_doubt(run: Run, rebought: list[Bust], winners: Collection[int]) -> None:
    """Refuse if a winner rebought at about this time and bounties are progressive.

    Part of such a bounty goes onto the winner's head and is lost with that stack, so order matters.
    """
    if not (run.tournament.bounty_minor and run.tournament.bounty_kind == Kind.PROGRESSIVE):
        return
    if bust := next((bust for bust in rebought if bust.entry_id in winners), None):
        message = _(
            "{name} went out and rebought at about that time, which decides who gets this bounty. "
            "Say how many times they had rebought by then, or 0 for none."
        )
        raise Refused(message.format(name=bust.entry.label))


def _known_to_be_before(
    busts: list[Bust], run: Run, entries: Sequence[Entry], when: Moment | None
) -> list[int]:
    ids, day = {entry.pk for entry in entries}, run.flight_of(entries[0]).day
    rebought = [bust for bust in busts if bust.back_in]
    return [
        bust.order
        for bust in rebought
        if ids & {bust.entry_id, *bust.eliminated_by}
        or bust.flight.day < day
        or (when and _moment(bust) < when)
    ]


def _moment(bust: Bust) -> Moment:
    return bust.at, bust.recorded_in
