"""What has been revoked, replaced or erased since a backup was made.

The answer is read from later backups, starting with the one that a restore takes of what it
replaces. So it does not matter which schema either side has.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from typing import Any

from django.db import connection

from accounts.models import ApiToken, StaffLink, User
from backups import archive, storage, values
from backups.archive import Reader
from backups.contents import quoted
from backups.credentials import CREDENTIALS, REVISION, Credential, Row, by
from common import bulk
from tournaments.models import Entry, Player, Tournament


@contextmanager
def later_backups(backup: Reader, replaced: storage.Kept | None) -> Iterator[list[Reader]]:
    """Those of the same installation, the newest first.

    An earlier restore may have removed a row that this one brings back, so what that replaced is
    read too. The newest of any kind stands in for a database that is damaged or gone.
    """
    newer = [each for each in storage.kept() if each.made_at >= _to_the_second(backup)][::-1]
    others = [each for each in newer if each.reason is storage.Reason.RESTORE or each == newer[0]]
    with ExitStack() as files:
        found = [files.enter_context(archive.opened(replaced.path))] if replaced else []
        for each in others:
            if each != replaced:
                with suppress(archive.BackupError):
                    found.append(files.enter_context(archive.opened(each.path)))
        yield [each for each in found if _same_installation(backup, each)]


def _to_the_second(backup: Reader) -> datetime:
    return backup.manifest.made_at.replace(microsecond=0)


def _same_installation(backup: Reader, other: Reader) -> bool:
    """Ids and names can coincide. A salted hash, or an id with its microsecond, does not."""
    rows = [by(model, "created_at") for model in (Tournament, StaffLink, Player)]
    marks = [*rows, by(User, "password"), by(ApiToken, "digest")]
    if not any(each(backup) for each in rows):  # it has only accounts, which may all have changed
        marks.append(by(User, "username"))
    return any(each(backup).items() & each(other).items() for each in marks)


class Revocations:
    def __init__(self, backup: Reader, later: Sequence[Reader]) -> None:
        self.backup, self.later = backup, later

    def apply(self) -> Counter[str]:
        """To a database that has been restored and migrated. Returns the rows changed, by label."""
        changed: Counter[str] = Counter()
        for credential in CREDENTIALS:
            deleted = []
            for then, now in self._pairs(credential):
                if now is None:
                    deleted.append(then["id"])
                    continue
                if differences := _differences(credential, then, now):
                    _update(credential, then["id"], differences)
                    changed[credential.label] += bool(differences.keys() & then.keys() - {REVISION})
            for some in bulk.batches(deleted):
                credential.model._base_manager.filter(pk__in=some).delete()
            changed[credential.label] += len(deleted)
        return +changed

    def _pairs(self, credential: Credential) -> Iterator[tuple[Row, Row | None]]:
        """Each row, with the same row in the newest backup that knew it. None if it was deleted."""
        identities = credential.identities(self.backup)
        waiting = {row["id"]: row for row in self.backup.records(credential.table)}
        for later in self.later:
            if not waiting or not (sheet := later.manifest.tables.get(credential.table)):
                continue
            theirs = credential.identities(later)
            for now in later.records(credential.table):
                if (pk := now["id"]) in waiting and identities.get(pk) == theirs.get(pk):
                    yield waiting.pop(pk), now
            if credential.revoked_by_deleting:
                for pk in [pk for pk in waiting if pk <= sheet.last_id and pk not in theirs]:
                    yield waiting.pop(pk), None

    def erased_players(self) -> list[Row]:
        """Those whom the backup has in full, with any duplicate since merged into one of them."""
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
            theirs = {_key(row) for row in later.records(entries) if row["player_id"] in erased}
            returning |= {r["player_id"] for r in self.backup.records(entries) if _key(r) in theirs}
        return [known[pk] for pk in sorted(returning & known.keys())]


def _key(row: Row) -> tuple[int, str]:
    return row["id"], row["created_at"]


def _differences(credential: Credential, then: Row, now: Row) -> Row:
    """An older schema may lack a column, on either side."""
    columns = [column for column in credential.switches if not now.get(column, True)]
    # On a standby, or a laptop that the event has been away from, the backup is the later one.
    if credential.revision(now) >= credential.revision(then):
        columns += [*credential.columns, REVISION]
    adjusted = credential.adjust(then, now)
    return {
        column: adjusted[column]
        for column in columns
        if column in now and (column not in then or adjusted[column] != then[column])
    }


def _update(credential: Credential, pk: int, row: Row) -> None:
    """In SQL, since a backup holds values as the database does."""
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
