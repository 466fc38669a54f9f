"""What a player may report, which reports are waiting, and when one has been answered."""

from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.log.run import Run
from tournaments.models import Entry, Event, Report, Sale, Tournament
from tournaments.models.entries import EntryQuerySet
from tournaments.state import totals


def why_not(event: Tournament, entry: Entry, what: Report, now: datetime) -> str:
    """Empty if the player may report this now."""
    if not event.room_code or event.flight.room.dealt:
        return _("This tournament takes no reports from phones. Tell the staff.")
    if event.finished_at or entry.void or entry.bag is not None:
        return _("There is nothing to report now.")
    if what is Report.OUT:
        if not event.flight.clock_started:
            return _("Play has not begun.")
        return "" if entry.is_in else _("You are out already.")
    if entry.is_disqualified:
        return _("You were disqualified.")
    if event.max_rebuys == 0 or not event.flight.windows_at(now).rebuys:
        return _("No rebuys are on sale.")
    if event.max_rebuys is not None and totals.bought(entry, Sale.REBUY) >= event.max_rebuys:
        return _("You have had all your rebuys.")
    return ""


def waiting(event: Tournament) -> EntryQuerySet:
    """The oldest first."""
    reported = event.field.filter(reported_at__isnull=False, void=False)
    return reported.with_seats().order_by("reported_at", "id")


def clear_answered(run: Run, cause: Event) -> None:
    """However the host recorded it, so that confirming it as well cannot sell a second rebuy."""
    if not run.tournament.room_code:
        return
    rebought = [row.entry_id for row in run.issued if row.kind == Sale.REBUY and row.amount > 0]
    answered = Q(pk__in=rebought) | Q(void=True) | Q(report=Report.OUT, bust_order__isnull=False)
    pending = run.tournament.entries.filter(reported_at__isnull=False)
    (pending if run.tournament.finished_at else pending.filter(answered)).update(
        report="", reported_at=None
    )
    overtaken = Q(pk__in=rebought) | Q(turned_down=Report.OUT, bust_order__isnull=False)
    run.tournament.entries.exclude(turned_down="").filter(overtaken).update(turned_down="")
