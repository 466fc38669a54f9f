"""Every column that lets somebody in. A restore keeps these as they were last changed.

tests/backups/test_credentials.py fails if a column that looks like a secret is not listed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model
from django.utils.crypto import salted_hmac

from accounts.models import ApiToken, StaffLink, User
from backups.archive import Reader
from leagues.models import League
from screens.models import Tv
from tables.models import Occupant
from tournaments.models import Entry, SignUp, Stint, Tournament

REVISION = "access_revision"
Row = dict[str, Any]
# By id, what tells a row from another that was given the same id: elsewhere, or after a restore.
Identities = Callable[[Reader], dict[int, Any]]


def by(model: type[Model], column: str) -> Identities:
    table = model._meta.db_table
    return lambda backup: {row["id"]: row.get(column) for row in backup.records(table)}


def _by_entry(backup: Reader) -> dict[int, Any]:
    entries = by(Entry, "created_at")(backup)
    stints = backup.records(Stint._meta.db_table)
    return {stint["occupant_id"]: entries.get(stint["entry_id"]) for stint in stints}


def _unmerged(then: Row, now: Row) -> Row:
    """A merge gave two players one link. The restore parts them, so this one needs a new link."""
    if now["number"] == then["number"]:
        return now
    secret = salted_hmac(__name__, then["secret"] + now["secret"], algorithm="sha256")
    return now | {"secret": secret.hexdigest()[:32]}


@dataclass(frozen=True, slots=True)
class Credential:
    model: type[Model]
    label: str  # for the restore's report
    identities: Identities
    columns: tuple[str, ...] = ()  # take their present values
    switches: tuple[str, ...] = ()  # stay off if they have been turned off
    revoked_by_deleting: tuple[str, ...] = ()  # never change; the row is deleted again
    adjust: Callable[[Row, Row], Row] = lambda then, now: now
    revision: Callable[[Row], int] = lambda row: row.get(REVISION, 0)

    @property
    def table(self) -> str:
        return self.model._meta.db_table


CREDENTIALS = (
    # A session holds a digest of the password, or a link's secret, so it ends with them.
    Credential(User, "accounts", by(User, "username"), ("password", "role", "is_active")),
    Credential(ApiToken, "API tokens", by(ApiToken, "digest"), revoked_by_deleting=("digest",)),
    Credential(
        StaffLink,
        "staff links",
        by(StaffLink, "created_at"),
        ("secret", "revoked_at"),
        revision=lambda row: row["revoked_at"] is not None,
    ),
    Credential(Tv, "paired TVs", by(Tv, "device"), revoked_by_deleting=("device",)),
    Credential(
        Tournament,
        "tournaments’ links and codes",
        by(Tournament, "created_at"),
        ("watch_secret", "room_secret"),
        switches=("public", "room_code", "indexable"),
    ),
    Credential(League, "leagues", by(League, "slug"), switches=("public", "indexable")),
    Credential(
        Entry, "players’ links", by(Entry, "created_at"), ("secret", "picked_by"), adjust=_unmerged
    ),
    Credential(SignUp, "sign-ups’ links", by(SignUp, "made_at"), ("secret",)),
    Credential(Occupant, "dealt seats", _by_entry, ("devices", "claimed_at")),
)
