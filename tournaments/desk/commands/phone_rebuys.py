"""Rebuys from a player's own phone at a dealt table. They are charged, and paid at the cage."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from engine.refusal import Refused
from players import bars
from tournaments.desk.commands import rebuys
from tournaments.desk.commands.rebuys import Rebuy
from tournaments.log.run import Run
from tournaments.models import Entry, Tournament

WAIT = timedelta(seconds=20)  # so that whoever rebuys misses no hand (TDA 2026 rule 29)


def on_offer(event: Tournament, entry: Entry, now: datetime) -> int:
    """How many rebuys this player could take at once."""
    if not event.flight.room.dealt or event.max_rebuys == 0 or entry.void or entry.bot:
        return 0
    limit = event.starting_chips if event.rebuy_at_or_below is None else event.rebuy_at_or_below
    if (
        entry.number in event.penalties.disqualified()
        or bars.of([entry.player], event.date_at(now))
        or (entry.occupant.chips or 0) > limit
        or (event.finished_at and not is_awaited(entry, now))
    ):
        return 0
    windows = event.flight.windows_at(now)
    return next(
        (count for count in (2, 1) if not rebuys.why_no_rebuy(event, windows, entry, count)), 0
    )


def make(run: Run, entry_ids: Iterable[int]) -> bool:
    """For those whom a hand has just put out. Says whether their table is to wait."""
    here = [entry for entry in map(run.entry, entry_ids) if not entry.occupant.sitting_out]
    offered = [entry.pk for entry in here if on_offer(run.tournament, entry, run.now)]
    return bool(Entry.objects.filter(pk__in=offered).update(offered_until=run.now + WAIT))


def answer(run: Run, entry_id: int, device: str, count: int) -> None:
    """A `count` of 0 declines, so that the table need not wait."""
    entry = run.entry_here(entry_id)
    if not device or entry.occupant.device != device:
        raise PermissionDenied(_("Another device has this seat."))
    if count > on_offer(run.tournament, entry, run.now):
        broken = rebuys.why_no_rebuy(run.tournament, run.windows, entry, count)
        raise Refused(broken or _("No rebuy is on offer to you."))
    if count:
        rebuys.sell_rebuy.within(run, Rebuy(entry_id=entry_id, double=count > 1, method="later"))
    Entry.objects.filter(pk=entry_id).update(offered_until=None)
    run.touched.add(f"count:{entry_id}")


def is_awaited(entry: Entry, now: datetime) -> bool:
    """The desk may have sold the rebuy meanwhile."""
    return not entry.is_in and bool(entry.offered_until and entry.offered_until > now)
