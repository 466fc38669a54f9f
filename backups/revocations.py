"""What has been revoked, replaced or erased since a backup was made.

The answer is read from later backups, starting with the one that a restore takes of what it
replaces. So it does not matter which schema either side has.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from django.db import connection

from accounts.models import ApiToken, StaffLink, User
from backups import archive, storage, values
from backups.archive import Reader
from backups.contents import quoted
from backups.credentials import CREDENTIALS, REVISION, Credential, Row, identified_by
from common import bulk
from tournaments.models import Entry, Player, Tournament


@contextmanager
def later_backups(backup: Reader, replaced: storage.Kept | None) -> Iterator[list[Reader]]:
    """Open the same installation's backups that are later than this one, newest first.

    An earlier restore may have removed a row that this restore brings back, so the backups taken
    before earlier restores are included. So is the newest backup of any kind, in case the database
    is damaged or gone.
    """
    made_at = backup.manifest.made_at.replace(microsecond=0)  # as in the names of stored backups
    newer = [kept for kept in storage.kept() if kept.made_at >= made_at][::-1]
    others = [kept for kept in newer if kept.reason is storage.Reason.RESTORE or kept == newer[0]]
    with ExitStack() as files:
        readers = [files.enter_context(archive.opened(replaced.path))] if replaced else []
        for kept in others:
            if kept != replaced:
                with suppress(archive.BackupError):
                    readers.append(files.enter_context(archive.opened(kept.path)))
        yield [reader for reader in readers if _same_installation(backup, reader)]


def _same_installation(backup: Reader, other: Reader) -> bool:
    """Look for a shared hash, or id and creation time. Ids and names alone can coincide."""
    rows = [identified_by(model, "created_at") for model in (Tournament, StaffLink, Player)]
    marks = [*rows, identified_by(User, "password"), identified_by(ApiToken, "digest")]
    if not any(mark(backup) for mark in rows):
        # The backup has only accounts, whose passwords may all have changed since.
        marks.append(identified_by(User, "username"))
    return any(mark(backup).items() & mark(other).items() for mark in marks)


class Revocations:
    """The credentials that were revoked or replaced between a backup and some later ones."""

    def __init__(self, backup: Reader, later: Sequence[Reader]) -> None:
        self.backup, self.later = backup, later

    def apply(self) -> Counter[str]:
        """Revoke them again in the restored database. Return counts of changed rows, by label."""
        changed: Counter[str] = Counter()
        for credential in CREDENTIALS:
            deleted = []
            for backed_up, latest in self._pairs(credential):
                if latest is None:
                    deleted.append(backed_up["id"])
                    continue
                if differences := _differences(credential, backed_up, latest):
                    _update(credential, backed_up["id"], differences)
                    reported = backed_up.keys() - {REVISION}
                    changed[credential.label] += bool(differences.keys() & reported)
            for batch in bulk.batches(deleted):
                credential.model._base_manager.filter(pk__in=batch).delete()
            changed[credential.label] += len(deleted)
        return +changed

    def _pairs(self, credential: Credential) -> Iterator[tuple[Row, Row | None]]:
        """Pair each row with its latest version in the later backups, or None if it was deleted."""
        identities = credential.identities(self.backup)
        unmatched = {row["id"]: row for row in self.backup.records(credential.table)}
        for later in self.later:
            if not unmatched or not (info := later.manifest.tables.get(credential.table)):
                continue
            later_identities = credential.identities(later)
            for latest in later.records(credential.table):
                pk = latest["id"]
                if pk in unmatched and identities.get(pk) == later_identities.get(pk):
                    yield unmatched.pop(pk), latest
            if credential.revoked_by_deleting:
                missing = [pk for pk in unmatched if pk not in later_identities]
                for pk in missing:
                    if pk <= info.last_id:  # so the row had existed, and was deleted
                        yield unmatched.pop(pk), None

    def erased_players(self) -> list[Row]:
        """Players in the backup who were erased later, or were merged into somebody erased."""
        players, entries = Player._meta.db_table, Entry._meta.db_table
        known = {row["id"]: row for row in self.backup.records(players) if not row.get("erased_at")}
        returning: set[int] = set()
        for later in self.later:
            erased = {row["id"]: row for row in later.records(players) if row.get("erased_at")}
            if not erased:
                continue
            for pk in erased.keys() & known.keys():
                if known[pk]["created_at"] == erased[pk]["created_at"]:
                    returning.add(pk)
            erased_entries = {
                _key(row) for row in later.records(entries) if row["player_id"] in erased
            }
            returning |= {
                row["player_id"]
                for row in self.backup.records(entries)
                if _key(row) in erased_entries
            }
        return [known[pk] for pk in sorted(returning & known.keys())]


def _key(row: Row) -> tuple[int, str]:
    return row["id"], row["created_at"]


def _differences(credential: Credential, backed_up: Row, latest: Row) -> Row:
    """The columns to update. Either row may be from an older schema that lacks a column."""
    columns = [column for column in credential.switches if not latest.get(column, True)]
    # The backup can have the higher revision: on a standby, or when a tournament comes back to a
    # laptop from another machine.
    if credential.revision(latest) >= credential.revision(backed_up):
        columns += [*credential.columns, REVISION]
    adjusted = credential.adjust(backed_up, latest)
    return {
        column: adjusted[column]
        for column in columns
        if column in latest and (column not in backed_up or adjusted[column] != backed_up[column])
    }


def _update(credential: Credential, pk: int, row: Row) -> None:
    """This uses raw SQL, since a backup's values are in the database's form and not the model's."""
    fields: list[Any] = [credential.model._meta.get_field(column) for column in row]
    stored = [
        None if value is None else values.READERS[values.kind_of(field)](value)
        for field, value in zip(fields, row.values(), strict=True)
    ]
    columns = ", ".join(f"{quoted(column)} = %s" for column in row)
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {quoted(credential.table)} SET {columns} WHERE id = %s", [*stored, pk]
        )
