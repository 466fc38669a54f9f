"""Every column that lets somebody in. A restore keeps the latest values of these columns.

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
from tournaments.models import Entry, MailConsent, Pass, SignUp, Stint, Tournament

REVISION = "access_revision"
Row = dict[str, Any]
# Maps each row's id to a value that identifies the row. The id alone is not enough, since another
# installation, or this one after a restore, can give the same id to another row.
Identities = Callable[[Reader], dict[int, Any]]


def identified_by(model: type[Model], column: str) -> Identities:
    table = model._meta.db_table
    return lambda backup: {row["id"]: row.get(column) for row in backup.records(table)}


def _by_entry(backup: Reader) -> dict[int, Any]:
    entries = identified_by(Entry, "created_at")(backup)
    stints = backup.records(Stint._meta.db_table)
    return {stint["occupant_id"]: entries.get(stint["entry_id"]) for stint in stints}


def _unmerged(backed_up: Row, latest: Row) -> Row:
    """A later merge gave two players one link. Restoring undoes it, so this needs a new link."""
    if latest["number"] == backed_up["number"]:
        return latest
    secret = salted_hmac(__name__, backed_up["secret"] + latest["secret"], algorithm="sha256")
    return latest | {"secret": secret.hexdigest()[:32]}


@dataclass(frozen=True, slots=True)
class Credential:
    model: type[Model]
    label: str  # for the restore's report
    identities: Identities
    columns: tuple[str, ...] = ()  # these take their latest values
    switches: tuple[str, ...] = ()  # these stay off if they have been turned off
    revoked_by_deleting: tuple[str, ...] = ()  # these never change; a deleted row stays deleted
    # Given a row as backed up and as it was later, returns the values to keep.
    adjust: Callable[[Row, Row], Row] = lambda backed_up, latest: latest
    revision: Callable[[Row], int] = lambda row: row.get(REVISION, 0)

    @property
    def table(self) -> str:
        return self.model._meta.db_table


CREDENTIALS = (
    # A session holds a digest of the password, or a link's secret, so it ends with them.
    Credential(
        User, "accounts", identified_by(User, "username"), ("password", "role", "is_active")
    ),
    Credential(
        ApiToken, "API tokens", identified_by(ApiToken, "digest"), revoked_by_deleting=("digest",)
    ),
    Credential(
        StaffLink,
        "staff links",
        identified_by(StaffLink, "created_at"),
        ("secret", "revoked_at"),
        revision=lambda row: row["revoked_at"] is not None,
    ),
    Credential(Tv, "paired TVs", identified_by(Tv, "device"), revoked_by_deleting=("device",)),
    Credential(
        Tournament,
        "tournaments’ links and codes",
        identified_by(Tournament, "created_at"),
        ("watch_secret", "room_secret"),
        switches=("public", "room_code", "indexable", "show_replies"),
    ),
    Credential(League, "leagues", identified_by(League, "slug"), switches=("public", "indexable")),
    Credential(
        Entry,
        "players’ links",
        identified_by(Entry, "created_at"),
        ("secret", "picked_by"),
        adjust=_unmerged,
    ),
    Credential(SignUp, "sign-ups’ links", identified_by(SignUp, "made_at"), ("secret",)),
    Credential(
        Pass, "players’ passes", identified_by(Pass, "secret"), revoked_by_deleting=("secret",)
    ),
    Credential(
        MailConsent,
        "agreements to mail",
        identified_by(MailConsent, "secret"),
        ("secret", "ended_at"),
        revision=lambda row: row["ended_at"] is not None,
    ),
    Credential(Occupant, "dealt seats", _by_entry, ("devices", "claimed_at")),
)
