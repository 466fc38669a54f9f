"""Recognising a failure of the database, the disk or the broker, as opposed to a bug."""

import errno
import logging
import sqlite3
import sys
from collections.abc import Iterator
from enum import Enum, auto

import kombu.exceptions
import redis

OS_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
SQLITE_DISK = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
)
# Prefixes of SQLSTATE codes. An error with no code came from the connection itself.
POSTGRESQL_DISK = ("53100", "58030", "25006")
POSTGRESQL_UNREACHABLE = ("08", "53", "57P", "25P03")
BROKER_UNREACHABLE = (redis.ConnectionError, redis.TimeoutError, kombu.exceptions.OperationalError)


class Outage(Enum):
    DATABASE = auto()
    DISK = auto()
    BROKER = auto()


def cause_of(failure: BaseException | None) -> Outage | None:
    """The outage that caused this exception, or None if it has some other cause."""
    return next(filter(None, map(_classify, _causes(failure))), None)


def _causes(failure: BaseException | None) -> Iterator[BaseException]:
    while failure:
        yield failure
        failure = failure.__cause__ or failure.__context__


def _classify(failure: BaseException) -> Outage | None:
    if isinstance(failure, sqlite3.Error):
        code = getattr(failure, "sqlite_errorcode", 0) & 0xFF  # drop the extended result code
        return Outage.DISK if code in SQLITE_DISK else None
    psycopg = sys.modules.get("psycopg")  # a laptop does not load it, and may not be able to
    if psycopg and isinstance(failure, psycopg.Error):
        if state := failure.sqlstate:
            if state.startswith(POSTGRESQL_DISK):
                return Outage.DISK
            return Outage.DATABASE if state.startswith(POSTGRESQL_UNREACHABLE) else None
        return Outage.DATABASE if isinstance(failure, psycopg.OperationalError) else None
    if isinstance(failure, OSError) and failure.errno in OS_DISK:
        return Outage.DISK
    return Outage.BROKER if isinstance(failure, BROKER_UNREACHABLE) else None


class InOneLine(logging.Filter):
    """Logs an outage without a traceback. Every request fails, which would bury the cause."""

    def filter(self, record: logging.LogRecord) -> bool:
        failure = record.exc_info[1] if record.exc_info else None
        if outage := cause_of(failure):
            what, why = (str(part).partition("\n")[0] for part in (record.getMessage(), failure))
            record.msg, record.args = f"The {outage.name.lower()} failed ({why}). {what}", None
            record.exc_info = record.exc_text = None
        return True
