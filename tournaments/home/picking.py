"""Who a phone may say it is, once it has scanned the room's code."""

from django.db.models import Count, Exists, OuterRef, Q
from django.utils.translation import gettext as _

from engine.refusal import Invalid, Refused
from tournaments import listings
from tournaments.commands import names
from tournaments.commands.run import Run
from tournaments.database import Missing
from tournaments.models import Entry, Sale, Tournament
from tournaments.models.entries import EntryQuerySet


def named(event: Tournament, query: str = "") -> EntryQuerySet:
    """One entry for each player."""
    found = listings.find(event, query, public=True).filter(player__isnull=False)
    later = event.entries.standing().filter(number=OuterRef("number"), pk__gt=OuterRef("pk"))
    return listings.by_name(found.exclude(Exists(later)))


def nameless(event: Tournament) -> EntryQuerySet:
    """Those who are in, but for any dealt seat that a device holds."""
    free = event.field.still_in().nameless().filter(stint__occupant__claimed_at=None)
    return free.with_seats().order_by("stint__occupant__table__number", "stint__occupant__seat")


def is_taken(entry: Entry, device: str) -> bool:
    return bool(entry.occupant.devices) and entry.occupant.device != device


def pick(event: Tournament, entry_id: int, device: str) -> Entry:
    check_on(event)
    entry = event.entries.standing().with_seats().filter(pk=entry_id, bot=False).first()
    if entry is None:
        raise Missing(_("That player is no longer on the list."))
    own = event.entries.standing().with_seats().filter(number=entry.number)
    if is_taken(own.current_last().reverse()[0], device):
        said = _("Another phone is playing {name}’s seat. If that is wrong, ask the host.")
        raise Refused(said.format(name=entry.label))
    return entry


def introduce(run: Run, name: str, entry_id: int | None) -> Entry:
    """Put a name to one of those who were counted in: the one in that seat, or else any."""
    check_on(run.tournament)
    free = nameless(run.tournament)
    if entry_id:
        free = free.filter(pk=entry_id)
    elif must_say_where(run.tournament):
        raise Invalid(_("Say where you are sitting."))
    # Rebuys that were only counted go to the earliest, and are likely to be somebody else's.
    rebuys = Count("chip_ledger", filter=Q(chip_ledger__kind=Sale.REBUY))
    entry = free.alias(rebuys=rebuys).order_by("rebuys", "-id").first()
    if entry is None:
        raise Refused(
            _("That seat has a name now.") if entry_id else _("Ask the host to count you in first.")
        )
    names.name_oneself(run, entry.pk, name)
    return entry


def must_say_where(event: Tournament) -> bool:
    """With real cards under way, a seat on the screen would move nobody's chips."""
    room = event.flight.room
    return room.drawn and event.flight.clock_started and not room.dealt


def check_on(event: Tournament) -> None:
    if not event.room_code:
        raise Refused(_("This tournament has no room code. Each player has a link of their own."))
