"""Converting column values to and from JSON, in one form for both SQLite and PostgreSQL."""

import base64
import re
from collections import Counter
from collections.abc import Callable
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Field, ForeignKey

Convert = Callable[[Any], Any]

REPLACEMENT = "\N{REPLACEMENT CHARACTER}"
# Finds the JSON escapes that PostgreSQL refuses: NUL and lone surrogates. It also matches surrogate
# pairs and all other escapes, to skip them, so that the text `\\u0000` is not mistaken for a NUL.
_ESCAPES = re.compile(
    r"\\ud[89ab]..\\ud[c-f]..|(?P<refused>\\u0000|\\ud[89a-f]..)|\\.", re.IGNORECASE
)


def as_json(value: object) -> str:
    """Convert a value that `json` cannot write. (A JSON column is saved as its text.)"""
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value)
    if isinstance(value, date | time | Decimal):
        return str(value)
    if isinstance(value, UUID):
        return value.hex
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def _exactly(kind: type) -> Convert:
    def checked(value: Any) -> Any:
        if type(value) is not kind:
            raise TypeError
        return value

    return checked


_text = _exactly(str)

# Converters by a field's internal type. Each returns what Django would store in SQLite, where times
# are compared as text. PostgreSQL accepts the same values, since Django sets its connection to UTC.
READERS: dict[str, Convert] = {
    **dict.fromkeys(("CharField", "SlugField", "TextField", "JSONField"), _text),
    **dict.fromkeys(
        (
            *("AutoField", "BigAutoField", "IntegerField", "BigIntegerField", "SmallIntegerField"),
            *("PositiveIntegerField", "PositiveBigIntegerField", "PositiveSmallIntegerField"),
        ),
        _exactly(int),
    ),
    "BooleanField": _exactly(bool),
    "DateTimeField": lambda value: as_json(datetime.fromisoformat(value)),
    "DateField": lambda value: str(date.fromisoformat(value)),
    "TimeField": lambda value: str(time.fromisoformat(value)),
    "DecimalField": lambda value: str(Decimal(str(value))),
    "FloatField": float,
    "UUIDField": lambda value: UUID(_text(value)).hex,
    "BinaryField": lambda value: base64.b64decode(value, validate=True),
}


def kind_of(field: Field[Any, Any]) -> str:
    return (
        kind_of(field.target_field) if isinstance(field, ForeignKey) else field.get_internal_type()
    )


def reader(field: Field[Any, Any], altered: Counter[str]) -> Convert:
    """Text that SQLite took and PostgreSQL would refuse is mended, and counted in `altered`."""
    kind = kind_of(field)
    if connection.vendor != "postgresql" or READERS[kind] is not _text:
        return READERS[kind]
    column, longest = f"{field.model._meta.db_table}.{field.column}", field.max_length

    def mended(value: Any) -> str:
        if kind == "JSONField":
            text = _ESCAPES.sub(_storable, value) if "\\u" in _text(value) else value
        else:
            text = _text(value).replace("\0", REPLACEMENT)[:longest]
        if text != value:
            altered[column] += 1
        return str(text)

    return mended


def _storable(escape: re.Match[str]) -> str:
    return REPLACEMENT if escape["refused"] else escape[0]
