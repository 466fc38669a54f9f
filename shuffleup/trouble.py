"""Telling a database, disk or broker that has failed from a fault in the app."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from enum import Enum, auto

import kombu.exceptions
import psycopg
import redis

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
SQLITE_DISK = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
)
# By the start of their SQLSTATE. An error with none came from the connection itself.
POSTGRESQL_DISK = ("53100", "58030", "25006")
POSTGRESQL_AWAY = ("08", "53", "57P", "25P03")
BROKER_AWAY = (redis.ConnectionError, redis.TimeoutError, kombu.exceptions.OperationalError)


class Trouble(Enum):
    DATABASE = auto()
    DISK = auto()
    BROKER = auto()


def behind(failure: BaseException | None) -> Trouble | None:
    return next(filter(None, map(_trouble, _causes(failure))), None)


def _causes(failure: BaseException | None) -> Iterator[BaseException]:
    while failure:
        yield failure
        failure = failure.__cause__ or failure.__context__


def _trouble(failure: BaseException) -> Trouble | None:
    if isinstance(failure, sqlite3.Error):
        code = getattr(failure, "sqlite_errorcode", 0) & 0xFF  # less its extended part
        return Trouble.DISK if code in SQLITE_DISK else None
    if isinstance(failure, psycopg.Error):
        if state := failure.sqlstate:
            if state.startswith(POSTGRESQL_DISK):
                return Trouble.DISK
            return Trouble.DATABASE if state.startswith(POSTGRESQL_AWAY) else None
        return Trouble.DATABASE if isinstance(failure, psycopg.OperationalError) else None
    if isinstance(failure, OSError) and failure.errno in NO_ROOM:
        return Trouble.DISK
    return Trouble.BROKER if isinstance(failure, BROKER_AWAY) else None


class InOneLine(logging.Filter):
    """An outage fails every request and task alike. Their tracebacks would bury its cause."""

    def filter(self, record: logging.LogRecord) -> bool:
        failure = record.exc_info[1] if record.exc_info else None
        if trouble := behind(failure):
            what, why = (str(each).partition("\n")[0] for each in (record.getMessage(), failure))
            record.msg, record.args = f"The {trouble.name.lower()} failed ({why}). {what}", None
            record.exc_info = record.exc_text = None
        return True
