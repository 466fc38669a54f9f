"""The backups that the server keeps for itself, in the data folder."""

import errno
import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from backups import archive, contents, saving


class Reason(models.TextChoices):
    ROLLING = "rolling", _("Rolling")
    MIGRATION = "before-migration", _("Before an upgrade")
    RESTORE = "before-restore", _("Before a restore")


# The latest few backups of each kind are kept. So is the last rolling backup of each of 12 hours,
# 14 days and 12 months. Only periods with a backup count, so a laptop that is opened once a week
# keeps fourteen nights.
LATEST = 6
PERIODS = {"%Y%m%d%H": 12, "%Y%m%d": 14, "%Y%m": 12}
SPARE_BYTES = 100 * archive.MB  # disk space that backups leave free for the database
LOG = "tournaments_event"
_NAME = re.compile(
    rf"({'|'.join(Reason.values)})-([0-9]{{4}}-[0-9-]{{12}}){re.escape(archive.SUFFIX)}"
)


@dataclass(frozen=True, order=True, slots=True)
class Kept:
    """A backup in the data folder."""

    made_at: datetime
    reason: Reason
    name: str
    bytes: int

    @property
    def path(self) -> Path:
        return folder() / self.name


def folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


def kept() -> list[Kept]:
    """The stored backups, oldest first. Files with other names are never listed or deleted."""
    backups = []
    with suppress(OSError):
        for path in folder().iterdir():
            if match := _NAME.fullmatch(path.name):
                with suppress(OSError, ValueError):  # just deleted, or not a valid date
                    made_at = datetime.strptime(match[2], saving.STAMP).replace(tzinfo=UTC)
                    backups.append(Kept(made_at, Reason(match[1]), path.name, path.stat().st_size))
    return sorted(backups)


def keep(reason: Reason, progress: saving.Progress = saving.no_progress, same_as: str = "") -> Kept:
    """Store a backup, unless the last one of its kind is undamaged and has the same data.

    `same_as` names a backup that is known to have the same data.
    """
    folder().mkdir(mode=0o700, exist_ok=True)
    last = max(_past_backups(reason), default=None)
    if last and _is_up_to_date(last, last.name == same_as, progress):
        return last
    if shutil.disk_usage(folder()).free < SPARE_BYTES + (last.bytes if last else 0):
        raise OSError(errno.ENOSPC, _("The disk is nearly full"))
    with saving.draft(folder(), progress) as draft:
        made_at = draft.manifest.made_at.replace(microsecond=0)
        while (path := folder() / saving.name_for(made_at, reason.value)).exists():
            made_at += timedelta(seconds=1)
        draft.keep_as(path)
    return Kept(made_at, reason, path.name, path.stat().st_size)


def thin_out(reason: Reason) -> None:
    backups = _past_backups(reason)
    staying = worth_keeping([backup.made_at for backup in backups], reason)
    for backup in backups:
        if backup.made_at not in staying:
            with suppress(OSError):
                backup.path.unlink()
    for path in folder().glob(f".*{saving.DRAFT_SUFFIX}"):  # left by a process that was killed
        with suppress(OSError):
            if timezone.now().timestamp() - os.path.getmtime(path) > 3600:
                path.unlink()


def worth_keeping(times: Iterable[datetime], reason: Reason) -> set[datetime]:
    in_order = sorted(times)
    staying = set(in_order[-LATEST:])
    for period, count in PERIODS.items() if reason is Reason.ROLLING else ():
        last_of_each = {f"{at:{period}}": at for at in in_order}
        staying.update(list(last_of_each.values())[-count:])
    return staying


def _past_backups(reason: Reason) -> list[Kept]:
    """Leave out backups dated in the future, which would displace new ones after a clock reset."""
    soon = timezone.now() + timedelta(minutes=1)
    return [backup for backup in kept() if backup.reason is reason and backup.made_at <= soon]


def _is_up_to_date(backup: Kept, has_the_data: bool, progress: saving.Progress) -> bool:
    try:
        with archive.opened(backup.path) as reader:
            manifest = reader.manifest
    except (archive.BackupError, OSError):
        return False
    if has_the_data:
        return True
    # Every command logs an event, so during play there is no need to read everything twice.
    logged = manifest.tables.get(LOG)
    if logged and LOG in contents.tables() and logged.rows != contents.count(LOG):
        return False
    return saving.fingerprint(progress) == manifest.fingerprint
