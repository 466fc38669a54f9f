"""Refusing to start if another process on this database has a different key or broker."""

import os

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.crypto import salted_hmac


def check_compatible() -> None:
    """`serve` and `worker` call this before they start any thread that uses the database.

    Each process names its connections after its key and broker. PostgreSQL lists the names for as
    long as the processes live, so nothing is stored and nothing goes stale.
    """
    if connection.vendor != "postgresql":
        if settings.REDIS_URL:
            raise CommandError(
                "REDIS_URL is set, but DATABASE_URL is not. Several processes need PostgreSQL. "
                "Set both for a venue, or neither for one computer."
            )
        return
    name, key = os.environ.get("PGAPPNAME", "shuffleup serve"), _digest("key")
    broker = "redis" if settings.REDIS_URL else _digest(str(settings.DATA_FOLDER))
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    connection.settings_dict["OPTIONS"]["application_name"] = f"{name} {key} {broker}"
    for their_key, their_broker in _keys_and_brokers_in_use():
        if their_key != key:
            raise CommandError(
                "Another Shuffle Up process is using this database with a different SECRET_KEY. "
                "Staff would be signed out and dealt hands called off. "
                "Give every process the same SECRET_KEY, or stop the others first."
            )
        if their_broker != broker:
            raise CommandError(
                "Another Shuffle Up process is using this database, and the two could not hear "
                "each other. Give every process the same REDIS_URL, or stop the others first."
            )


def _digest(text: str) -> str:
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()[:8]


def _keys_and_brokers_in_use() -> list[list[str]]:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT DISTINCT application_name FROM pg_stat_activity "
            "WHERE datname = current_database() AND application_name ~ %s",
            [r"^shuffleup \w+ \w+ \w+$"],
        )
        return [name.split()[2:] for (name,) in cursor.fetchall()]
