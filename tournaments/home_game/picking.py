"""Who a phone may say it is, once it has scanned the room's code."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from django.db.models import Exists, F, OuterRef, Q
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.models import NEXT_REVISION
from common.failures import Missing
from engine.refusal import Invalid, Refused
from tournaments.identity.commands import names
from tournaments.links.commands import player_links
from tournaments.log.facts import things
from tournaments.log.run import Run
from tournaments.log.undone import Undone
from tournaments.models import Entry, Event, Tournament
from tournaments.models.entries import EntryQuerySet
from tournaments.state import audience, listings
from tournaments.state.nameless import Nameless


def named(event: Tournament, query: str = "") -> EntryQuerySet:
    """One entry for each player."""
    found = listings.find(event, query, public=True).filter(player__isnull=False)
    later = event.entries.standing().filter(number=OuterRef("number"), pk__gt=OuterRef("pk"))
    return listings.by_name(found.exclude(Exists(later)))


def taken(event: Tournament, entries: Iterable[Entry], device: str) -> set[int]:
    """The numbers of those players whose name, or dealt seat, another device has."""
    entries = list(entries)
    own = event.entries.filter(number__in=[each.number for each in entries])
    picked = own.exclude(picked_by__in=("", device)).values_list("number", flat=True)
    return {*picked, *(each.number for each in entries if each.occupant.device not in ("", device))}


def listed_player(event: Tournament, entry_id: int) -> Entry:
    """Their current entry."""
    check_on(event)
    entry = event.entries.standing().filter(pk=entry_id, bot=False).first()
    if entry is None:
        raise Missing(_("That player is no longer on the list."))
    own = event.entries.standing().with_seats().filter(number=entry.number)
    return own.current_last().reverse()[0]


def pass_for(entry: Entry) -> str:
    first = entry.tournament.entries.first_of(entry.number)
    assert first is not None
    return audience.room_pass(first)


def check_free(entry: Entry, device: str) -> None:
    if taken(entry.tournament, [entry], device):
        said = _("Another phone has {name}. If that is wrong, ask the host to free the name.")
        raise Refused(said.format(name=entry.label))


def pick(run: Run, entry_id: int, device: str, earlier: "Naming | None") -> Entry:
    entry = listed_player(run.tournament, entry_id)
    if entry.player is None:
        raise Refused(_("That player has no name yet. Type yours."))
    check_free(entry, device)
    # The phone turns out to be another player's, so the entry that it named is free again.
    if earlier and earlier.entry.number != entry.number and not earlier.is_in_use:
        earlier.take_back(run)
    _give_to(run, entry, device)
    return entry


def _give_to(run: Run, entry: Entry, device: str) -> None:
    """A phone has one name at a time."""
    if not device:
        raise Invalid(_("This browser keeps no cookies. Allow them, and scan the code again."))
    _leave_dealt_seats(run, entry, device)
    entries = run.tournament.entries
    others = entries.exclude(number=entry.number)
    others.filter(picked_by=device).update(picked_by="", access_revision=NEXT_REVISION)
    own = entries.filter(number=entry.number).exclude(picked_by=device)  # a second tap ends no pass
    own.update(picked_by=device, access_revision=NEXT_REVISION)
    run.touched.add("picks")  # so that other phones' lists show it


def _leave_dealt_seats(run: Run, entry: Entry, device: str) -> None:
    """Or one phone could look at two hands."""
    others = run.tournament.entries.still_in().exclude(number=entry.number)
    for other in others.filter(stint__occupant__claimed_at__isnull=False).with_seats():
        if other.occupant.device != device:
            continue
        if run.flight_of(other).clock_started:
            message = _("This phone is playing as {name}. Ask the host to free that name first.")
            raise Refused(message.format(name=other.label))
        player_links.release(run, other.number)


@dataclass(frozen=True, slots=True)
class Naming:
    """A phone's own naming of the entry that it follows."""

    event: Event
    entry: Entry

    @classmethod
    def find(cls, event: Tournament, event_id: int, own_id: int) -> Self | None:
        standing = event.events.filter(kind=names.PlayersNamed.kind, undone_by=None)
        named = standing.filter(pk=event_id).first()
        entry = event.entries.standing().with_seats().filter(pk=own_id).first()
        if not (named and entry and named.data["numbers"] == [entry.number]):
            return None
        joined = event.events.filter(touches__thing=f"name:{entry.number}", pk__gt=named.pk)
        return None if joined.exists() else cls(named, entry)

    @property
    def is_in_use(self) -> bool:
        """Something has been booked under the name since, so the room knows somebody by it."""
        entry, later = self.entry, self.entry.tournament.events.filter(pk__gt=self.event.pk)
        own = entry.tournament.entries.filter(number=entry.number).values_list("pk", flat=True)
        touched = Q(touches__thing__in=things("entry", own) | things("chips", own))
        booked = later.filter(touched | Q(ledger__entry__in=own), undone_by=None, undoes=None)
        has_won = entry.pk in entry.tournament.busts.knockouts()
        return bool(entry.occupant.claimed_at) or has_won or booked.exists()

    def take_back(self, run: Run) -> None:
        names.take_back(run, self.entry.number)
        run.record(Undone(), undoes=self.event)


@dataclass
class Unnamed:
    """The entries that a phone could put its name to."""

    event: Tournament
    earlier: Naming | None = None

    @cached_property
    def entries(self) -> EntryQuerySet:
        """In or out, but for any dealt seat that another device holds."""
        free = Q(player=None, bot=False, stint__occupant__claimed_at=None)
        own = Q(pk=self.earlier.entry.pk if self.earlier else None)
        return self.event.field.standing().latest_of_each().filter(free | own)

    @cached_property
    def blank(self) -> list[int]:
        """Any of these will do for a player who is still in and has only bought in."""
        if must_say_where(self.event):
            return []
        in_use = self.earlier.entry.pk if self.earlier and self.earlier.is_in_use else 0
        return Nameless(self.event, self.entries.still_in().exclude(pk=in_use)).blank

    @cached_property
    def must_choose(self) -> bool:
        return self.entries.count() > len(self.blank)

    @property
    def listed(self) -> EntryQuerySet:
        """Those that can be told apart. Before the start a seat can be asked for, or left to us."""
        room = self.event.flight.room
        by_seat = room.drawn and not room.dealt
        found = self.entries if by_seat else self.entries.exclude(pk__in=self.blank)
        seat = ("stint__occupant__table__number", "stint__occupant__seat")
        return found.with_seats().order_by(F("bust_order").desc(nulls_first=True), *seat, "id")


def introduce(
    run: Run, name: str, entry_id: int | None, still_in: bool, device: str, earlier: Naming | None
) -> tuple[Entry, Event]:
    """Put a name to one of those who were counted in. It never takes a guess at which."""
    check_on(run.tournament)
    unnamed = Unnamed(run.tournament, earlier)
    if entry_id is None:
        if unnamed.must_choose and not (still_in and unnamed.blank):
            where = must_say_where(run.tournament)
            raise Invalid(_("Say where you are sitting.") if where else _("Say which one you are."))
        if not unnamed.blank:
            raise Refused(_("Ask the host to count you in first."))
        kept = earlier and earlier.entry.pk in unnamed.blank
        entry_id = earlier.entry.pk if earlier and kept else unnamed.blank[-1]
    entry = unnamed.entries.filter(pk=entry_id).first()
    if entry is None:
        raise Refused(_("That player has a name now."))
    if earlier and (earlier.entry.pk == entry.pk or not earlier.is_in_use):
        earlier.take_back(run)
    _give_to(run, entry, device)
    return entry, names.name_oneself(run, entry.pk, name)


def must_say_where(event: Tournament) -> bool:
    """With real cards under way, a seat on the screen would move nobody's chips."""
    room = event.flight.room
    return room.drawn and event.flight.clock_started and not room.dealt


def check_on(event: Tournament) -> None:
    if not event.room_code:
        raise Refused(_("This tournament has no room code. Each player has a link of their own."))
