"""Rebuys from a player's phone at a dealt table. The player pays later, at the cage."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied

from engine.refusal import Refused
from engine.translation import gettext as _
from players import bars
from tournaments.desk.commands import rebuys
from tournaments.desk.commands.rebuys import Rebuy
from tournaments.log.run import Run
from tournaments.models import Entry, Tournament

# How long a table waits for a busted player, so that a rebuy misses no hand (TDA 2026 rule 29).
WAIT = timedelta(seconds=20)


def rebuys_on_offer(tournament: Tournament, entry: Entry, now: datetime) -> int:
    """How many rebuys this player could take at once."""
    if not tournament.flight.room.dealt or tournament.max_rebuys == 0 or entry.void or entry.bot:
        return 0
    limit = (
        tournament.starting_chips
        if tournament.rebuy_at_or_below is None
        else tournament.rebuy_at_or_below
    )
    if (
        entry.number in tournament.penalties.disqualified()
        or bars.by_player([entry.player], tournament.date_at(now))
        or (entry.occupant.chips or 0) > limit
        or (tournament.finished_at and not is_awaited(entry, now))
    ):
        return 0
    windows = tournament.flight.windows_at(now)
    return next(
        (count for count in (2, 1) if not rebuys.why_no_rebuy(tournament, windows, entry, count)), 0
    )


def offer_rebuys(run: Run, entry_ids: Iterable[int]) -> bool:
    """Offer a rebuy to the players whom a hand has just busted. Returns whether the table waits."""
    present = [entry for entry in map(run.entry, entry_ids) if not entry.occupant.sitting_out]
    offered = [entry.pk for entry in present if rebuys_on_offer(run.tournament, entry, run.now)]
    return bool(Entry.objects.filter(pk__in=offered).update(offered_until=run.now + WAIT))


def answer_offer(run: Run, entry_id: int, device: str, count: int) -> None:
    """Sell `count` rebuys. A count of 0 declines the offer, so that the table stops waiting."""
    entry = run.entry_here(entry_id)
    if not device or entry.occupant.device != device:
        raise PermissionDenied(_("Another device has this seat."))
    if count > rebuys_on_offer(run.tournament, entry, run.now):
        reason = rebuys.why_no_rebuy(run.tournament, run.windows, entry, count)
        raise Refused(reason or _("No rebuy is on offer to you."))
    if count:
        rebuys.sell_rebuy.as_step(run, Rebuy(entry_id=entry_id, double=count > 1, method="later"))
    Entry.objects.filter(pk=entry_id).update(offered_until=None)
    run.touched.add(f"count:{entry_id}")


def is_awaited(entry: Entry, now: datetime) -> bool:
    """Whether the table is waiting for this player's answer. A rebuy at the desk ends that."""
    return not entry.is_in and bool(entry.offered_until and entry.offered_until > now)
