"""Bytes to text, and the kinds of file that are not text at all."""

import codecs
import re

import chardet

from engine import other_formats
from engine.translation import gettext as _
from engine.translation import gettext_lazy, sentences
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Table

CODE_PAGES = {
    "cp1252": gettext_lazy("Western European"),
    "mac-roman": gettext_lazy("Western European, from a Mac"),
    "cp1250": gettext_lazy("Central European"),
    "cp1251": gettext_lazy("Cyrillic"),
    "cp1254": gettext_lazy("Turkish"),
    "cp932": gettext_lazy("Japanese"),
    "gb18030": gettext_lazy("Chinese"),
    "cp949": gettext_lazy("Korean"),
    "cp1253": gettext_lazy("Greek"),
    "cp1255": gettext_lazy("Hebrew"),
    "cp1256": gettext_lazy("Arabic"),
    "cp1257": gettext_lazy("Baltic"),
}
# Offered the last four as well, chardet often takes a short Western list for one of them.
_DETECTED = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    *list(CODE_PAGES)[:-4],
)
_NOT_SPREADSHEETS = {
    rb"\xd0\xcf\x11\xe0": gettext_lazy(
        "This is an old .xls file, or a workbook with a password. "
        "Save it as XLSX or CSV, without a password."
    ),
    rb"%PDF-": gettext_lazy("This is a PDF. Copy the text out of it and paste that."),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|II\*\0": gettext_lazy(
        "This is a picture. Paste the text, or use a CSV or XLSX file."
    ),
    rb'(?i)(?:\xef\xbb\xbf)?\s*(?:<(?:!doctype|html|\?xml|table|meta)|\{\\rtf|(?:\[\s*)?\{\s*")': (
        gettext_lazy(
            "This is HTML, XML, JSON or rich text. Save it as CSV or XLSX, or paste the text."
        )
    ),
}
_LINE_ENDING = re.compile(r"\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
_GARBLED = re.compile(r"\ufffd|Ã[\xa1-\xbf]")  # a lost letter, or UTF-8 once opened as Windows text
# What gets pasted with the text: a byte order mark, a terminal's colours, a Markdown fence.
_PASTED_ALONG = re.compile(r"\ufeff|\0|\x1b\[[\d;]{0,20}m|^```\w*$", re.MULTILINE)


def decode(data: bytes, chosen: str, table: Table) -> str:
    """The file's text, with every kind of line ending as a line feed."""
    for start, message in _NOT_SPREADSHEETS.items():
        if re.match(start, data, re.DOTALL):
            raise Unreadable(message)
    if chosen and chosen not in CODE_PAGES:
        raise Unreadable(_("The encodings are {names}.").format(names=", ".join(CODE_PAGES)))
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_DETECTED)
    if not (encoding := found["encoding"]):
        raise Unreadable(
            _("This file cannot be read as text. Save it as “CSV UTF-8” or XLSX, or paste it.")
        )
    if not (encoding := codecs.lookup(encoding).name).startswith(("utf", "ascii")):
        table.code_page = encoding = chosen or encoding
    text = _LINE_ENDING.sub("\n", data.decode(encoding, "replace"))
    if kind := other_formats.name_of(text):
        where = kind == other_formats.TDT and _("Import it from the Leagues page.")
        message = _("This is {kind}, and not a spreadsheet.").format(kind=kind)
        raise Unreadable(sentences(message, where))
    if table.code_page and not chosen:
        message = _("The file was read as {letters} text. If letters look wrong, choose another.")
        table.warnings.add(message, letters=CODE_PAGES.get(encoding, encoding))
    if garbled := _GARBLED.search(text):
        table.warnings.add(
            _("Row {row} has letters that were garbled before the import. Check the accents."),
            row=text.count("\n", 0, garbled.start()) + 1,
        )
    return _PASTED_ALONG.sub("", text)
