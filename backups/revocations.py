"""What has been revoked, replaced or erased since a backup was made.

The answer is read from later backups, starting with the one that a restore takes of what it
replaces. So it does not matter which schema either side has.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from accounts.models import ApiToken, StaffLink, User
from backups import archive, shelf, values
from backups.archive import Reader
from backups.contents import quoted
from backups.credentials import CREDENTIALS, Credential, Row, by
from tournaments import database
from tournaments.models import Entry, Player, Tournament


@contextmanager
def later_backups(backup: Reader, replaced: shelf.Kept | None) -> Iterator[list[Reader]]:
    """Those of the same installation, the newest first.

    An earlier restore may have removed a row that this one brings back, so what that replaced is
    read too. The newest of any kind stands in for a database that is damaged or gone.
    """
    newer = [each for each in shelf.kept() if each.made_at >= _to_the_second(backup)][::-1]
    others = [each for each in newer if each.reason is shelf.Reason.RESTORE or each == newer[0]]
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
        # A restore gives every tournament a new epoch, so a shared one means the same database.
        epochs = by(Tournament, "epoch")
        self.made_here = any(epochs(backup).items() & epochs(each).items() for each in later)

    def apply(self) -> Counter[str]:
        """To a database that has been restored and migrated. Returns the rows changed, by label."""
        changed: Counter[str] = Counter()
        stale = set() if self.made_here else _loaded_before(self.backup.manifest.made_at)
        for credential in CREDENTIALS:
            deleted = []
            for identity, then, now in self._pairs(credential):
                if now is None:
                    deleted.append(then["id"])
                    continue
                if differences := _differences(credential, identity, then, now, stale):
                    _update(credential, then["id"], differences)
                    changed[credential.label] += bool(differences.keys() & then.keys())
            for some in database.batches(deleted):
                credential.model._base_manager.filter(pk__in=some).delete()
            changed[credential.label] += len(deleted)
        return +changed

    def _pairs(self, credential: Credential) -> Iterator[tuple[Any, Row, Row | None]]:
        """Each row, with the same row in the newest backup that knew it. None if it was deleted."""
        identities = credential.identities(self.backup)
        waiting = {row["id"]: row for row in self.backup.records(credential.table)}
        for later in self.later:
            if not waiting or not (sheet := later.manifest.tables.get(credential.table)):
                continue
            theirs = credential.identities(later)
            for now in later.records(credential.table):
                if (pk := now["id"]) in waiting and identities.get(pk) == theirs.get(pk):
                    yield identities.get(pk), waiting.pop(pk), now
            if credential.revoked_by_deleting:
                for pk in [pk for pk in waiting if pk <= sheet.last_id and pk not in theirs]:
                    yield identities[pk], waiting.pop(pk), None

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

    def note_what_was_loaded(self) -> None:
        """A standby is given one backup after another, from a database that goes on changing.

        What it has only copied from an older one must not overrule the next.
        """
        with suppress(OSError):  # the restore is done, and the next will keep what it finds
            _last_restore().unlink(missing_ok=True)
            if not self.made_here:
                note = {"made_at": self.backup.manifest.made_at.isoformat()}
                _last_restore().write_text(json.dumps(note | {"digests": list(self._digests())}))

    def _digests(self) -> Iterator[str]:
        for credential in CREDENTIALS:
            identities = credential.identities(self.backup)
            for row in self.backup.records(credential.table):
                for column in row.keys() & {*credential.columns, *credential.switches}:
                    yield _digest(credential, identities.get(row["id"]), row, column)


def _key(row: Row) -> tuple[int, str]:
    return row["id"], row["created_at"]


def _differences(
    credential: Credential, identity: Any, then: Row, now: Row, stale: set[str]
) -> Row:
    """An older schema may lack a column, on either side."""
    turned_off = [column for column in credential.switches if not now.get(column, True)]
    adjusted = credential.adjust(then, now)
    return {
        column: adjusted[column]
        for column in (*credential.columns, *turned_off)
        if column in now
        and (column not in then or adjusted[column] != then[column])
        and _digest(credential, identity, now, column) not in stale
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


def _digest(credential: Credential, identity: Any, row: Row, column: str) -> str:
    text = json.dumps([credential.table, row["id"], identity, column, row[column]])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _last_restore() -> Path:
    return Path(settings.DATA_FOLDER) / "last-restore.json"


def _loaded_before(made_at: datetime) -> set[str]:
    """Digests of the values that the last restore loaded, if its backup was older than this."""
    with suppress(OSError, ValueError):
        note = json.loads(_last_restore().read_text())
        if datetime.fromisoformat(note["made_at"]) < made_at:
            return set(note["digests"])
    return set()
