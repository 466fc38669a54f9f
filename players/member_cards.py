"""Member numbers as cards, scanners and spreadsheets give them."""

import re
import unicodedata

# A reader may send both tracks of a magnetic stripe. The number is a track's first field.
WRAPPINGS = (
    re.compile(r"(?:%[^?]*\?\s*)?;([^=?]+)[^?]*\?.*"),  # track 2
    re.compile(r"%(?:B(?=[0-9]+\^))?([^^?]+)[^?]*\?.*", re.I),  # track 1
    re.compile(r"\*(.+)\*"),  # Code 39's start and stop
    re.compile(r"\][A-Za-z][0-9](.+)"),  # a scanner's name for the kind of barcode
    re.compile(r"#(.+)"),
)
DIGITS_IN_NO_NAME = 4


def unwrapped(code: str) -> str:
    """The number as it is printed on the card."""
    code = unicodedata.normalize("NFKC", code).strip()
    match = next(filter(None, (wrapping.fullmatch(code) for wrapping in WRAPPINGS)), None)
    return match[1].strip() if match else code


def key(code: str) -> str:
    """One key for every way of writing a number, even without the zeros that Excel drops."""
    plain = "".join(filter(str.isalnum, unwrapped(code).casefold()))
    return plain.lstrip("0") or plain[:1]


def is_a_code(text: str) -> bool:
    """Whether this is more like a card's number than like "Dan 2" or "Guest 100"."""
    digits, letters = sum(map(str.isdigit, text)), sum(map(str.isalpha, text))
    wrapped = any(wrapping.fullmatch(text) for wrapping in WRAPPINGS)
    return wrapped or digits >= DIGITS_IN_NO_NAME or digits >= max(1, letters)
