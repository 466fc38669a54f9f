"""Splitting a PHH file into hands. Each is parsed separately, so a bad hand spoils no other."""

import codecs
import re
import tomllib
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from engine import other_formats
from engine.refusal import Invalid
from engine.translation import gettext as _

MAX_BYTES = 100 * 1000 * 1000
LONGEST_HAND = 100_000  # characters
MOST_KEY_PARTS = 8

# UTF-32 comes first because its byte order mark begins with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# A hand's heading. A dotted name, or one that starts with an underscore, is part of a hand.
_HEADING = re.compile(
    r"""^[ \t]*\[[ \t]*(?:([^\W_][\w-]*)|"([^"\n]*)"|'([^'\n]*)')[ \t]*\][ \t]*(?:#.*)?$""", re.M
)
_MOST_FALSE_HEADINGS = 8
_PHH_KEY = re.compile(r"^variant ?=", re.M)
# tomllib's memory grows with the square of a dotted key's length.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"\.(?:{_KEY_PART}\.){{{MOST_KEY_PARTS - 1}}}")
# tomllib limits the digits of a decimal only. It would accept a hexadecimal, octal or binary number
# that is too long for Python to print.
_LONG_NUMBER = re.compile(r"0[xob][0-9a-fA-F_]{1000}")


class Record(NamedTuple):
    """One hand as the file has it, or why it cannot be read."""

    name: str  # its heading, or "1" in a file of one hand
    fields: Mapping[str, Any]
    fault: str = ""
    read: float = 1.0  # progress: the share of the file that has been read once this hand has


class _Part(NamedTuple):
    """The text from one heading to the next."""

    heading: str | None  # None for the text before the first heading
    start: int
    end: int


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Invalid(_("The file is too large: the limit is 100 MB. Split it into smaller files."))


def records(data: bytes) -> Iterator[Record]:
    """Each hand in the file. Raises `Invalid` if the file is too large, is not text or has none."""
    check_size(len(data))
    text = _decode(data)
    if (kind := other_formats.name_of(text)) and not _PHH_KEY.search(text):
        raise Invalid(_("This is {kind}. Only PHH files can be read.").format(kind=kind))
    has_a_hand = False
    for record in _records(text):
        has_a_hand = True
        yield record
    if not has_a_hand:
        raise Invalid(_("The file holds no hand."))


def _decode(data: bytes) -> str:
    wide = next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)
    try:
        text = data.decode(wide or "utf-8")
    except UnicodeDecodeError:
        # Only a name or a comment can be outside ASCII, so a wrong guess changes no result.
        text = data.decode("cp1252", errors="replace")
    if "\0" in text[:1000]:
        raise Invalid(_("This is not a text file. PHH is TOML, saved as UTF-8."))
    # Files that were joined keep each one's byte order mark, and text copied from a web page has
    # no-break spaces.
    text = text.replace("\ufeff", "").replace("\xa0", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _records(text: str) -> Iterator[Record]:
    parts, line = _parts(text), 0
    pending: list[_Part] = []
    while pending := pending + list(islice(parts, _MOST_FALSE_HEADINGS - len(pending))):
        first, used, fault = pending[0], 1, ""
        # A line such as [1] inside a string or a list is no heading, so try reading on past it.
        for count, last in enumerate(pending, 1):
            if limit := _why_over_limit(text, first.start, last.end):
                fault = fault or limit
                break
            try:
                tables = tomllib.loads(text[first.start : last.end])
            except (ValueError, RecursionError) as error:
                fault = fault or _explain(error, line)
                if "at end of document" not in str(error):
                    break
            else:
                used, fault = count, ""
                break
        end, name = pending[used - 1].end, "1" if first.heading is None else first.heading
        read = end / (len(text) or 1)
        if fault:
            yield Record(name, {}, fault, read)
        elif first.heading is not None or (tables and all(map(_is_table, tables.values()))):
            hands = (
                heading for heading in tables if heading == name or not heading.startswith("_")
            )
            yield from (_record(heading, tables[heading], read) for heading in hands)
        elif tables:
            yield Record(name, tables, read=read)
        pending, line = pending[used:], line + text.count("\n", first.start, end)


def _parts(text: str) -> Iterator[_Part]:
    """Split the text at its headings. This is lazy, since a file can have millions of them."""
    heading, start = None, 0
    for match in _HEADING.finditer(text):
        yield _Part(heading, start, match.start())
        heading, start = match[match.lastindex or 0], match.start()
    yield _Part(heading, start, len(text))


def _why_over_limit(text: str, start: int, end: int) -> str:
    if end - start > LONGEST_HAND:
        return _("A hand may have at most {most:,} characters.").format(most=LONGEST_HAND)
    if _LONG_KEY.search(text, start, end):
        return _("A dotted key has more than {most} parts.").format(most=MOST_KEY_PARTS)
    return _("A number is too long.") if _LONG_NUMBER.search(text, start, end) else ""


def _is_table(value: Any) -> bool:
    return isinstance(value, dict)


def _record(name: str, table: Any, read: float) -> Record:
    if isinstance(table, dict):
        return Record(name, table, read=read)
    return Record(name, {}, _("Each hand goes under its own heading, such as [1]."), read)


def _explain(error: Exception, lines_before: int) -> str:
    if not isinstance(error, tomllib.TOMLDecodeError):
        return _("This is not valid TOML: a value is too long or too deeply nested.")
    cause = re.sub(r"(?<=at line )\d+", lambda n: str(int(n[0]) + lines_before), str(error))
    cause = cause.replace("at end of document", _("at the end of the hand"))
    return _("This is not valid TOML: {cause}.").format(cause=cause[0].lower() + cause[1:])
