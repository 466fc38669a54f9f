"""Locks, snapshots and the limits of a query."""

from functools import lru_cache

from django.db.models import QuerySet
from django.http import Http404
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.models import PART_OF, event_of
from common.failures import Missing
from common.transactions import limit_lock_waits
from tournaments.models import Entry, Flight, Tournament
from tournaments.models.flights import address_of


def find(slug: str, among: QuerySet[Tournament] | None = None) -> Tournament:
    """By its slug or one of its flights' addresses, and as that flight sees it."""
    tournaments = Tournament.objects.all() if among is None else among
    # PostgreSQL raises on a NUL, which no slug has.
    if slug.isprintable() and (found := tournaments.filter(slug=event_of(slug)).first()):
        for flight in found.all_flights:
            if flight.address == slug:
                found.flight = flight
                return found
    raise Http404(_("There is no such tournament."))


def slug_from(name: str) -> str:
    """Empty if the name has nothing to make one of. It never looks like a flight's address."""
    return slugify(name).replace(PART_OF, "-")[:50].strip("-")


def find_entry(tournament: Tournament, entry_id: int) -> Entry:
    if found := tournament.entries.with_seats().filter(pk=entry_id).first():
        return found
    raise Missing(_("This tournament has no entry {id}.").format(id=entry_id))


def find_to_read(slug: str) -> Tournament:
    """One copy for everyone who sees the same version, so it must not be changed."""
    if not slug.isprintable():
        return find("")
    stamps = Tournament.objects.filter(slug=event_of(slug)).values_list("epoch", "version")
    return _at_version(slug, *next(iter(stamps), ()))


def flight_to_read(**which: object) -> Tournament:
    """The same, for the flight that has these values."""
    found = Flight.objects.filter(**which)
    columns = ("tournament__slug", "day", "letter", "tournament__epoch", "tournament__version")
    for slug, day, letter, *stamp in found.values_list(*columns):
        return _at_version(address_of(slug, day, letter), *stamp)
    return find("")


@lru_cache(maxsize=32)
def _at_version(slug: str, *stamp: object) -> Tournament:
    return find(slug)


def lock(slug: str) -> Tournament:
    """Hold the tournament until the transaction ends. On SQLite, BEGIN has done so already."""
    limit_lock_waits()
    # Without no_key, inserting any row that refers to the tournament would wait as well.
    return find(slug, Tournament.objects.select_for_update(no_key=True, of=["self"]))
