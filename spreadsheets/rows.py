"""Rows of text: what every kind of file is turned into before it is read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.translation import gettext as _
from spreadsheets.errors import MAX_FILE_ROWS, TooLarge

MAX_COLUMNS = 500
MAX_CELL = 4_001  # characters: one more than the longest value that is stored
HEADROOM = 30  # how many title rows may come before the headings
MAX_ALIKE = 10  # warnings of one kind

# Inside a Persian or Indian word, or an emoji, these are part of the spelling.
_JOINER = re.compile(r"(?<=[^\0-\u05ff\u2000-\u206f])[\u200c\u200d](?=[^\0-\u05ff\u2000-\u206f])")
_FILLERS = frozenset("\u034f\u115f\u1160\u3164\uffa0")  # invisible, though classed as letters
_RULE = re.compile(r"[-=_*~:+|.–—\u2500-\u257f ]*")
_WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_BLANKS = frozenset({"", "-", "--", "–", "—", "n/a", "na", "none", "null", "?"})


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as the director sees it, from 1
    cells: dict[int, str]  # filled cells only, by column from 0

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())


class Warnings:
    """What to check in the preview. A fault that runs through a file is not listed in full."""

    def __init__(self) -> None:
        self._sentences: list[str] = []
        self._counts: Counter[str] = Counter()

    def add(self, template: str, **values: object) -> None:
        self._counts[template] += 1
        if self._counts[template] <= MAX_ALIKE:
            self._sentences.append(template.format(**values))

    def once(self, template: str, **values: object) -> None:
        if template not in self._counts:
            self.add(template, **values)

    def as_list(self) -> list[str]:
        more = sum(max(0, count - MAX_ALIKE) for count in self._counts.values())
        rest = [_("Further warnings like these: {count:,}.").format(count=more)] if more else []
        return self._sentences + rest


@dataclass(slots=True)
class Table:
    """A text file, or one worksheet of a workbook, without its empty rows."""

    rows: list[Row] = field(default_factory=list)
    title: str = ""
    separator: str = ""
    code_page: str = ""  # if it is text, and not Unicode
    warnings: Warnings = field(default_factory=Warnings)
    ruled_lines: set[int] = field(default_factory=set)  # their row numbers

    def add(self, number: int, cells: Mapping[int, str]) -> None:
        if len(cells) > MAX_COLUMNS:
            raise TooLarge(
                _("Row {row} has over {most} columns. Keep only the columns you need.").format(
                    row=number, most=MAX_COLUMNS
                )
            )
        filled = {column: text for column, cell in cells.items() if (text := tidy(cell))}
        if not all(map(_RULE.fullmatch, filled.values())):
            self.rows.append(Row(number, filled))
        elif filled:
            self.ruled_lines.add(number)
        check_row_count(max(len(self.rows), len(self.ruled_lines)) - HEADROOM)


def check_row_count(count: int) -> None:
    if count > MAX_FILE_ROWS:
        raise TooLarge(
            _("The file has more than {most:,} rows. Split it into smaller files.").format(
                most=MAX_FILE_ROWS
            )
        )


def tidy(cell: str) -> str:
    """Single spaces, and nothing invisible."""
    text = " ".join(cell.split())[:MAX_CELL]
    if text.isprintable() and (text.isascii() or _FILLERS.isdisjoint(text)):
        return text
    joining = {match.start() for match in _JOINER.finditer(text)}
    kept = (char for at, char in enumerate(text) if at in joining or _is_visible(char))
    return " ".join("".join(kept).split())


def _is_visible(character: str) -> bool:
    return character not in _FILLERS and unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def fold(text: str) -> str:
    """Lower case without accents, to compare with a vocabulary."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def is_blank(cell: str) -> bool:
    """Empty, or one of the things people type for “nothing here”."""
    return cell.lower() in _BLANKS


def brief(text: str) -> str:
    return text if len(text) <= 60 else text[:59] + "…"
