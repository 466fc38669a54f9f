"""Reading and checking what the settings need: the data folder, secret key and addresses."""

import hashlib
import os
import re
import secrets
from pathlib import Path
from typing import Any

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def data_folder() -> Path:
    chosen = os.environ.get("SHUFFLEUP_DATA")
    folder = (
        Path(chosen).expanduser() if chosen else platformdirs.user_data_path("shuffleup", False)
    )
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder ({error.strerror}). "
            "Set SHUFFLEUP_DATA to a folder that you can write to."
        ) from error
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    # Web processes that start together must agree on one key.
    with FileLock(folder / "secret-key.lock"):
        if not (path.exists() and path.read_text().strip()):
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "shuffleup.sqlite",
        "NAME": str(path),
        "CONN_MAX_AGE": None,  # reconnecting would reread the schema and force a checkpoint
        "OPTIONS": {
            # A deferred transaction fails at once, without waiting, when two start to write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                "PRAGMA fullfsync=ON;"  # without it, macOS leaves a commit in the drive's cache
                "PRAGMA secure_delete=ON"
            ),
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgresql://user:password@host/name. "
            "Leave it unset to use SQLite."
        )
    try:
        import psycopg  # noqa: F401
    except ImportError as error:
        raise ImproperlyConfigured(
            "DATABASE_URL is set, but psycopg cannot be loaded. On ARM64 Windows, use an x64 "
            f"Python, or put PostgreSQL's libpq on PATH. The error was: {error}"
        ) from error
    database: dict[str, Any] = environ.Env.db_url_config(url)
    database["ENGINE"] = "shuffleup.postgresql"
    # A machine that loses power closes no connection, and the system would wait for hours.
    timeouts = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000}
    database["OPTIONS"] = timeouts | database.get("OPTIONS", {})
    # The pool doubles its wait after each failed reconnection, so it gives up early. The next
    # request makes it try again.
    pool = {"min_size": 1, "max_size": 20, "timeout": 5, "reconnect_timeout": 2}
    database["OPTIONS"]["pool"] = pool
    return database


def redis(url: str) -> str:
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://host:6379. Leave it unset to run as one process."
        )
    return url


def mail(url: str) -> dict[str, Any]:
    """Django's EMAIL_ settings."""
    if url and not url.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@host:587. "
            "Leave it unset to send no mail."
        )
    config: dict[str, Any] = environ.Env.email_url_config(url) if url else {}
    return config


def public_url(url: str) -> str:
    """The URL in the form of a browser's Origin header, which it is compared with."""
    origin = url.strip().lower().rstrip("/")
    if origin and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", origin):
        raise ImproperlyConfigured(
            f"SHUFFLEUP_URL must look like https://poker.example.com, with no path. It is {url}."
        )
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def whole_number(variable: str, default: int) -> int:
    text = os.environ.get(variable) or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{variable} must be a whole number. It is {text}.")
    return int(text)


def fingerprint(folder: Path, salt: str) -> str:
    """A digest of the folder's files. With it in their URLs, browsers may cache them forever."""
    digest = hashlib.sha256(salt.encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
