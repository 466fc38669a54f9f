"""A file's bytes to its hands, each parsed by itself so that a bad one spoils no other."""

import codecs
import re
import tomllib
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from engine.refusal import Invalid
from engine.words import gettext as _

MAX_BYTES = 100 * 1000 * 1000
LONGEST_HAND = 100_000  # characters
MOST_KEY_PARTS = 8

# UTF-32 comes first because its mark begins with UTF-16's.
_MARKS = {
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
# tomllib's memory grows with the square of a dotted key's length.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"\.(?:{_KEY_PART}\.){{{MOST_KEY_PARTS - 1}}}")
# tomllib limits a decimal's digits, but takes any other number, which Python then cannot print.
_LONG_NUMBER = re.compile(r"0[xob][0-9a-fA-F_]{1000}")


class Record(NamedTuple):
    """One hand as the file has it, or why it cannot be read."""

    name: str  # its heading, or "1" in a file of one hand
    fields: Mapping[str, Any]
    fault: str = ""
    read: float = 1.0  # the share of the file up to its end


class _Part(NamedTuple):
    """The text from one heading to the next."""

    heading: str | None  # None for what comes before the first
    start: int
    end: int


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Invalid(_("The file is too large: the limit is 100 MB. Split it into smaller files."))


def records(data: bytes) -> Iterator[Record]:
    """Raises `Invalid` if the file is not text or holds no hand."""
    check_size(len(data))
    text = _decode(data)
    found = False
    for record in _records(text):
        found = True
        yield record
    if not found:
        raise Invalid(_("The file holds no hand."))


def _decode(data: bytes) -> str:
    wide = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    try:
        text = data.decode(wide or "utf-8")
    except UnicodeDecodeError:
        # Only a name or a comment can be outside ASCII, so a wrong guess changes no result.
        text = data.decode("cp1252", errors="replace")
    if "\0" in text[:1000]:
        raise Invalid(_("This is not a text file. PHH is TOML, saved as UTF-8."))
    # Files joined end to end keep each one's mark, and a web page's spaces do not break.
    text = text.replace("\ufeff", "").replace("\xa0", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _records(text: str) -> Iterator[Record]:
    parts, line = _parts(text), 0
    ahead: list[_Part] = []
    while ahead := ahead + list(islice(parts, _MOST_FALSE_HEADINGS - len(ahead))):
        first, used, fault = ahead[0], 1, ""
        # A line such as [1] inside a string or a list is no heading, so try reading on past it.
        for count, last in enumerate(ahead, 1):
            if limit := _limit_passed(text, first.start, last.end):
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
        end, name = ahead[used - 1].end, "1" if first.heading is None else first.heading
        read = end / (len(text) or 1)
        if fault:
            yield Record(name, {}, fault, read)
        elif first.heading is not None or (tables and all(map(_is_table, tables.values()))):
            hands = (each for each in tables if each == name or not each.startswith("_"))
            yield from (_record(each, tables[each], read) for each in hands)
        elif tables:
            yield Record(name, tables, read=read)
        ahead, line = ahead[used:], line + text.count("\n", first.start, end)


def _parts(text: str) -> Iterator[_Part]:
    """One at a time, since a file can have millions."""
    heading, start = None, 0
    for found in _HEADING.finditer(text):
        yield _Part(heading, start, found.start())
        heading, start = found[found.lastindex or 0], found.start()
    yield _Part(heading, start, len(text))


def _limit_passed(text: str, start: int, end: int) -> str:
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
