"""What a player may report, which reports are waiting, and when one has been answered."""

from datetime import datetime

from django.db.models import Q

from engine.translation import gettext as _
from tournaments.log.run import Run
from tournaments.models import Entry, Event, Report, Sale, Tournament
from tournaments.models.entries import EntryQuerySet
from tournaments.state import totals


def why_cannot_report(tournament: Tournament, entry: Entry, what: Report, now: datetime) -> str:
    """Why the player may not report this now, or empty if they may."""
    if not tournament.room_code or tournament.flight.room.dealt:
        return _("This tournament takes no reports from phones. Tell the staff.")
    if tournament.finished_at or entry.void or entry.bag is not None:
        return _("There is nothing to report now.")
    if what is Report.OUT:
        if not tournament.flight.clock_started:
            return _("Play has not begun.")
        return "" if entry.is_in else _("You are out already.")
    if entry.is_disqualified:
        return _("You were disqualified.")
    if tournament.max_rebuys == 0 or not tournament.flight.windows_at(now).rebuys:
        return _("No rebuys are on sale.")
    if (
        tournament.max_rebuys is not None
        and totals.bought(entry, Sale.REBUY) >= tournament.max_rebuys
    ):
        return _("You have had all your rebuys.")
    return ""


def waiting(tournament: Tournament) -> EntryQuerySet:
    """The entries with a report that staff have not answered, the oldest report first."""
    reported = tournament.field.filter(reported_at__isnull=False, void=False)
    return reported.with_seats().order_by("reported_at", "id")


def clear_answered_reports(run: Run, cause: Event) -> None:
    """Clear any report that the last command has answered, even if it was not a confirmation.

    If the host sells the rebuy directly, confirming the report as well must not sell a second one.
    """
    if not run.tournament.room_code:
        return
    rebought = [row.entry_id for row in run.issued if row.kind == Sale.REBUY and row.amount > 0]
    answered = Q(pk__in=rebought) | Q(void=True) | Q(report=Report.OUT, bust_order__isnull=False)
    pending = run.tournament.entries.filter(reported_at__isnull=False)
    to_clear = pending if run.tournament.finished_at else pending.filter(answered)
    to_clear.update(report="", reported_at=None)
    overtaken = Q(pk__in=rebought) | Q(turned_down=Report.OUT, bust_order__isnull=False)
    run.tournament.entries.exclude(turned_down="").filter(overtaken).update(turned_down="")
