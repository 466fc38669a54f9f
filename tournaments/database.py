"""Locks, snapshots and the limits of a query."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils.text import slugify
from django.utils.translation import gettext as _
from psycopg.errors import DeadlockDetected, LockNotAvailable

from accounts.models import PART_OF, event_of
from engine.refusal import Refused
from tournaments.models import Entry, Flight, Tournament
from tournaments.models.flights import address_of

LOCK_SECONDS = 10
SILENT_SECONDS = 60  # then PostgreSQL takes its locks from a process that has frozen or lost power
Value = TypeVar("Value")


class Missing(Http404):
    """A request names something that this tournament does not have."""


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


def limit_lock_waits() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('lock_timeout', %s, true), "
                "set_config('idle_in_transaction_session_timeout', %s, true)",
                [f"{LOCK_SECONDS}s", f"{SILENT_SECONDS}s"],
            )


@contextmanager
def refusing_when_busy() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        waited = isinstance(error.__cause__, LockNotAvailable | DeadlockDetected)
        if waited or "database is locked" in str(error):
            raise Refused(_("The tournament is busy with another change. Try again.")) from error
        raise


@contextmanager
def reading() -> Iterator[None]:
    """One consistent view for several queries, which blocks no writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        sqlite: Any = connection
        sqlite.ensure_connection()  # connecting resets the mode
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = usual


def batches(values: Iterable[Value]) -> Iterator[list[Value]]:
    """SQLite limits the parameters of one query, and a roster can be longer."""
    rest = iter(values)
    while batch := list(islice(rest, 5000)):
        yield batch
