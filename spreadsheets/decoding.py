"""Bytes to text, and the kinds of file that are not text at all."""

import codecs
import re

from engine.translation import gettext as _
from spreadsheets.errors import MAX_FILE_ROWS, Unreadable
from spreadsheets.rows import Warnings

# Byte order marks. UTF-32 comes first because its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|II\*\0", re.DOTALL)
_MARKUP = re.compile(r'\s*(?:<(?:!doctype|html|\?xml|table|meta)|\{\\rtf|(?:\[\s*)?\{\s*")', re.I)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_GARBLED = re.compile(r"\ufffd|Ã[\xa1-\xbf]")  # a lost letter, or UTF-8 once opened as Windows text
# What gets pasted with the text: a byte order mark, a terminal's colours, a Markdown fence.
_PASTED_ALONG = re.compile(r"\ufeff|\x1b\[[\d;]{0,20}m|^```\w*$", re.MULTILINE)
_SAMPLE = 10_000


def decode(data: bytes, warnings: Warnings) -> str:
    """The file's text, with every kind of line ending as a line feed."""
    _refuse_known_formats(data)
    text = _decode_wide(data)
    if text is None:
        text = _decode_narrow(data.removeprefix(codecs.BOM_UTF8).rstrip(b"\0"), warnings)
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 4 + len(sample) // 10:
        raise _not_text()
    if _MARKUP.match(sample):
        raise Unreadable(
            _("This is HTML, XML, JSON or rich text. Save it as CSV or XLSX, or paste the text.")
        )
    for ending in ("\r\r\n", "\r\n", *"\r\v\f\x85\u2028\u2029"):
        text = text.replace(ending, "\n")
    if garbled := _GARBLED.search(text):
        warnings.add(
            _("Row {row} has letters that were garbled before the import. Check the accents."),
            row=text.count("\n", 0, garbled.start()) + 1,
        )
    return _PASTED_ALONG.sub("", text)


def _refuse_known_formats(data: bytes) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(
            _(
                "This is an old .xls file, or a workbook with a password. "
                "Save it as XLSX or CSV, without a password."
            )
        )
    if data.startswith(b"%PDF-"):
        raise Unreadable(_("This is a PDF. Copy the text out of it and paste that."))
    if _PICTURE.match(data):
        raise Unreadable(_("This is a picture. Paste the text, or use a CSV or XLSX file."))


def _decode_wide(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            try:
                return data.decode(encoding)
            except UnicodeDecodeError:
                raise _not_text() from None
    # Without a mark, UTF-16 shows as zeros in every other byte: at least one to a line.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) <= 4 * min(even, odd) or even + odd < max(2, data.count(b"\n") // 2):
        return None
    try:
        text = data.decode("utf-16-le" if odd > even else "utf-16-be")
    except UnicodeDecodeError:
        return None
    # Ordinary text with stray zeros also decodes, but to nonsense with no spaces or lines.
    return text if 4 * (even + odd) > len(data) or re.search(r"[ \r\n]", text) else None


def _decode_narrow(data: bytes, warnings: Warnings) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    # Line by line, since a list that was added to on two computers can hold both encodings.
    text = "\n".join(map(_decode_line, data.split(b"\n", MAX_FILE_ROWS)))
    if 50 * len(_CONTROL.findall(text, 0, _SAMPLE)) > min(len(text), _SAMPLE):
        raise _not_text()
    warnings.add(
        _(
            "The file is not UTF-8, so it was read as Western European (Windows-1252). "
            "If accents look wrong, save it as “CSV UTF-8” and import it again."
        )
    )
    return text


def _decode_line(line: bytes) -> str:
    for encoding in ("utf-8", "cp1252"):
        try:
            return line.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise _not_text()


def _not_text() -> Unreadable:
    return Unreadable(
        _("This file cannot be read as text. Save it as “CSV UTF-8” or XLSX, or paste the text.")
    )
