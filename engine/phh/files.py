"""A file's bytes to its hands, each parsed by itself so that a bad one spoils no other."""

import codecs
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from engine.refusal import Invalid
from engine.words import gettext as _

MAX_BYTES = 100 * 1000 * 1000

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


class Record(NamedTuple):
    """One hand as the file has it, or why it cannot be read."""

    name: str  # its heading, or "1" in a file of one hand
    fields: Mapping[str, Any]
    fault: str = ""
    read: float = 1.0  # the share of the file up to its end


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
    headings = list(_HEADING.finditer(text))
    names = ["1", *(heading[heading.lastindex or 0] for heading in headings)]
    edges = [0, *(heading.start() for heading in headings), len(text)]
    part, line = 0, 0
    while part < len(names):
        start, last, fault = edges[part], part + 1, ""
        # A line such as [1] inside a string or a list is no heading, so try reading on past it.
        for end in range(last, min(last + _MOST_FALSE_HEADINGS, len(edges))):
            try:
                tables = tomllib.loads(text[start : edges[end]])
            except (ValueError, RecursionError) as error:
                fault = fault or _explain(error, line)
                if "at end of document" not in str(error):
                    break
            else:
                last, fault = end, ""
                break
        read = edges[last] / (len(text) or 1)
        if fault:
            yield Record(names[part], {}, fault, read)
        elif part or (tables and all(isinstance(value, dict) for value in tables.values())):
            hands = (name for name in tables if name == names[part] or not name.startswith("_"))
            yield from (_record(name, tables[name], read) for name in hands)
        elif tables:
            yield Record("1", tables, read=read)
        part, line = last, line + text.count("\n", start, edges[last])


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
