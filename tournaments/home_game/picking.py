"""How a phone that has scanned the room code says whose it is.

The player either picks their name from the list, or types a name for one of the numbered entries
that the host counted in.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from django.db.models import Exists, F, OuterRef, Q
from django.utils.functional import cached_property

from accounts.models import NEXT_REVISION
from common.failures import Missing
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from tournaments.identity.commands import names
from tournaments.links.commands import player_links
from tournaments.log.facts import touch_keys
from tournaments.log.run import Run
from tournaments.log.undone import Undone
from tournaments.models import Entry, Event, Tournament
from tournaments.models.entries import EntryQuerySet
from tournaments.state import audience, listings
from tournaments.state.nameless import Nameless


@dataclass(frozen=True, slots=True)
class Naming:
    """A name that a phone typed for a numbered entry, and the event that recorded it."""

    event: Event
    entry: Entry

    @classmethod
    def find(cls, tournament: Tournament, event_id: int, entry_id: int) -> Self | None:
        """None if the naming has been undone, or a later event has touched the name."""
        namings = tournament.events.filter(kind=names.PlayersNamed.kind, undone_by=None)
        event = namings.filter(pk=event_id).first()
        entry = tournament.entries.valid().with_seats().filter(pk=entry_id).first()
        if not (event and entry and event.data["numbers"] == [entry.number]):
            return None
        later = tournament.events.filter(touches__thing=f"name:{entry.number}", pk__gt=event.pk)
        return None if later.exists() else cls(event, entry)

    @property
    def is_in_use(self) -> bool:
        """Whether anything has been booked under the name since, so that others now rely on it."""
        entry, later = self.entry, self.entry.tournament.events.filter(pk__gt=self.event.pk)
        ids = entry.tournament.entries.filter(number=entry.number).values_list("pk", flat=True)
        touched = Q(touches__thing__in=touch_keys("entry", ids) | touch_keys("chips", ids))
        booked = later.filter(touched | Q(ledger__entry__in=ids), undone_by=None, undoes=None)
        has_won = entry.pk in entry.tournament.busts.knockouts()
        return bool(entry.occupant.claimed_at) or has_won or booked.exists()

    def take_back(self, run: Run) -> None:
        names.remove_name(run, self.entry.number)
        run.record(Undone(), undoes=self.event)


@dataclass
class Unnamed:
    """The numbered entries for which a phone could type a name."""

    tournament: Tournament
    earlier: Naming | None = None

    @cached_property
    def entries(self) -> EntryQuerySet:
        """Nameless entries, in or out, with no seat claim, and the one that this phone named."""
        free = Q(player=None, bot=False, stint__occupant__claimed_at=None)
        named_earlier = Q(pk=self.earlier.entry.pk if self.earlier else None)
        return self.tournament.field.valid().latest_of_each().filter(free | named_earlier)

    @cached_property
    def blank(self) -> list[int]:
        """The ids of the entries that are still in and have only bought in. Any of them will do."""
        if _must_give_seat(self.tournament):
            return []
        in_use = self.earlier.entry.pk if self.earlier and self.earlier.is_in_use else 0
        return Nameless(self.tournament, self.entries.still_in().exclude(pk=in_use)).blank

    @cached_property
    def must_choose(self) -> bool:
        """Whether some entry is not blank, so that the player must say which is theirs."""
        return self.entries.count() > len(self.blank)

    @property
    def listed(self) -> EntryQuerySet:
        """The entries to choose from. Blank ones are listed only if real seats tell them apart."""
        room = self.tournament.flight.room
        by_seat = room.drawn and not room.dealt
        entries = self.entries if by_seat else self.entries.exclude(pk__in=self.blank)
        seat = ("stint__occupant__table__number", "stint__occupant__seat")
        return entries.with_seats().order_by(F("bust_order").desc(nulls_first=True), *seat, "id")


def named_entries(tournament: Tournament, query: str = "") -> EntryQuerySet:
    """The latest entry of each named player who matches the search, in alphabetical order."""
    entries = listings.find(tournament, query, public=True).filter(player__isnull=False)
    later = tournament.entries.valid().filter(number=OuterRef("number"), pk__gt=OuterRef("pk"))
    return listings.by_name(entries.exclude(Exists(later)))


def taken_numbers(tournament: Tournament, entries: Iterable[Entry], device: str) -> set[int]:
    """The numbers of the players among these whose name or dealt seat another device has."""
    entries = list(entries)
    all_entries = tournament.entries.filter(number__in=[entry.number for entry in entries])
    picked = all_entries.exclude(picked_by__in=("", device)).values_list("number", flat=True)
    return {
        *picked,
        *(entry.number for entry in entries if entry.occupant.device not in ("", device)),
    }


def listed_player(tournament: Tournament, entry_id: int) -> Entry:
    """The current entry of the player to whom this entry belongs."""
    _check_has_room_code(tournament)
    entry = tournament.entries.valid().filter(pk=entry_id, bot=False).first()
    if entry is None:
        raise Missing(_("That player is no longer on the list."))
    entries = tournament.entries.valid().with_seats().filter(number=entry.number)
    return entries.current_last().reverse()[0]


def room_pass_for(entry: Entry) -> str:
    first = entry.tournament.entries.first_of(entry.number)
    assert first is not None
    return audience.room_pass(first)


def check_free(entry: Entry, device: str) -> None:
    if taken_numbers(entry.tournament, [entry], device):
        message = _("Another phone has {name}. If that is wrong, ask the host to free the name.")
        raise Refused(message.format(name=entry.label))


def pick_name(run: Run, entry_id: int, device: str, earlier: Naming | None) -> Entry:
    """Give this device a name from the list. `earlier` is any name that it typed before."""
    entry = listed_player(run.tournament, entry_id)
    if entry.player is None:
        raise Refused(_("That player has no name yet. Type yours."))
    check_free(entry, device)
    # The phone belongs to another player after all, so take back the name that it typed earlier.
    if earlier and earlier.entry.number != entry.number and not earlier.is_in_use:
        earlier.take_back(run)
    _give_to_device(run, entry, device)
    return entry


def type_name(
    run: Run, name: str, entry_id: int | None, still_in: bool, device: str, earlier: Naming | None
) -> tuple[Entry, Event]:
    """Give a typed name to a numbered entry, and give that entry to this device.

    With no `entry_id` it takes a blank entry. It refuses if it would have to guess which entry is
    the player's.
    """
    _check_has_room_code(run.tournament)
    unnamed = Unnamed(run.tournament, earlier)
    if entry_id is None:
        if unnamed.must_choose and not (still_in and unnamed.blank):
            where = _must_give_seat(run.tournament)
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
    _give_to_device(run, entry, device)
    return entry, names.name_oneself(run, entry.pk, name)


def _give_to_device(run: Run, entry: Entry, device: str) -> None:
    """Record that this device follows the entry's player, and no other."""
    if not device:
        raise Invalid(_("This browser keeps no cookies. Allow them, and scan the code again."))
    _leave_dealt_seats(run, entry, device)
    entries = run.tournament.entries
    others = entries.exclude(number=entry.number)
    others.filter(picked_by=device).update(picked_by="", access_revision=NEXT_REVISION)
    # A new revision would end the phone's pass, so a second tap must change nothing.
    to_give = entries.filter(number=entry.number).exclude(picked_by=device)
    to_give.update(picked_by=device, access_revision=NEXT_REVISION)
    run.touched.add("picks")  # so that other phones show the name as taken


def _leave_dealt_seats(run: Run, entry: Entry, device: str) -> None:
    """Release any other dealt seat that this device has, so that it cannot see two hands."""
    others = run.tournament.entries.still_in().exclude(number=entry.number)
    for other in others.filter(stint__occupant__claimed_at__isnull=False).with_seats():
        if other.occupant.device != device:
            continue
        if run.flight_of(other).clock_started:
            message = _("This phone is playing as {name}. Ask the host to free that name first.")
            raise Refused(message.format(name=other.label))
        player_links.release_devices(run, other.number)


def _must_give_seat(tournament: Tournament) -> bool:
    """Whether the player must give their seat, because real chips are already in play at it."""
    room = tournament.flight.room
    return room.drawn and tournament.flight.clock_started and not room.dealt


def _check_has_room_code(tournament: Tournament) -> None:
    if not tournament.room_code:
        raise Refused(
            _("This tournament has no player QR code. Each player has a link of their own.")
        )
