"""Finding a tournament by its address: to read it, from a cache, or under its lock."""

from functools import lru_cache

from django.db.models import QuerySet
from django.http import Http404
from django.utils.text import slugify

from accounts.models import FLIGHT_SEPARATOR, tournament_slug_of
from common.failures import Missing
from common.transactions import limit_lock_waits
from engine.translation import gettext as _
from tournaments.models import Entry, Flight, Tournament
from tournaments.models.flights import address_of


def find(slug: str, among: QuerySet[Tournament] | None = None) -> Tournament:
    """Load a tournament by its slug or a flight's address, with `.flight` set to that flight."""
    tournaments = Tournament.objects.all() if among is None else among
    # PostgreSQL raises on a NUL, which no slug has.
    for tournament in (
        tournaments.filter(slug=tournament_slug_of(slug)) if slug.isprintable() else ()
    ):
        for flight in tournament.all_flights:
            if flight.address == slug:
                tournament.flight = flight
                return tournament
    raise Http404(_("There is no such tournament."))


def slug_from(name: str) -> str:
    """Make a slug that cannot be mistaken for a flight's address. It may be empty."""
    return slugify(name).replace(FLIGHT_SEPARATOR, "-")[:50].strip("-")


def find_entry(tournament: Tournament, entry_id: int) -> Entry:
    for entry in tournament.entries.with_seats().filter(pk=entry_id):
        return entry
    raise Missing(_("This tournament has no entry {id}.").format(id=entry_id))


def find_cached(slug: str) -> Tournament:
    """Like `find`, but all callers share one instance for each version. Do not change it."""
    if not slug.isprintable():
        return find("")
    stamps = Tournament.objects.filter(slug=tournament_slug_of(slug)).values_list(
        "epoch", "version"
    )
    return _at_version(slug, *next(iter(stamps), ()))


def find_cached_by_flight(**filters: object) -> Tournament:
    """Like `find_cached`, for the tournament of the flight that matches these filters."""
    flights = Flight.objects.filter(**filters)
    columns = ("tournament__slug", "day", "letter", "tournament__epoch", "tournament__version")
    for slug, day, letter, *stamp in flights.values_list(*columns):
        return _at_version(address_of(slug, day, letter), *stamp)
    return find("")


def lock(slug: str) -> Tournament:
    """Load a tournament and lock it until the transaction ends.

    On SQLite, BEGIN has already locked the whole database.
    """
    limit_lock_waits()
    # Without no_key, inserting any row that refers to the tournament would wait as well.
    return find(slug, Tournament.objects.select_for_update(no_key=True, of=["self"]))


@lru_cache(maxsize=32)
def _at_version(slug: str, *stamp: object) -> Tournament:
    """`stamp` is the epoch and the version. It serves only as part of the cache key."""
    return find(slug)
