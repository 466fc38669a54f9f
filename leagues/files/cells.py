"""Places, points, amounts and dates, as people and spreadsheets write them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache
from itertools import chain
from typing import Literal

from babel import numbers
from babel.dates import get_month_names
from dateutil import parser

from common import money
from engine.translation import gettext as _
from leagues.rules.arithmetic import hundredths
from leagues.rules.formula import MOST_POINTS
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row, Warnings, brief, fold, is_blank, words_of

DateOrder = Literal["", "day_first", "month_first"]
Figures = Literal["", "places", "points"]
MOST_ENTRIES = 100_000

_ABSENT = frozenset({"x", "dnp", "dns", "abs", "absent", "away", "#n/a", "nan", "\\n", "."})
_PLACE = re.compile(r"(?:[t=#] ?-? ?)?([0-9]{1,6})(?:[.,]0+)? ?(st|nd|rd|th|er|e|[.º°ª])? ?[t=]?")
_RANGE = re.compile(r"([0-9]{1,6})(?:st|nd|rd|th)? ?[-–] ?[0-9]{1,6}(?:st|nd|rd|th)?")
_FIGURE = re.compile(r"([-+]?)([0-9][0-9.,]{0,30}|[.,][0-9]{1,20})(e[-+]?[0-9]{1,2})?")
_TRIMMINGS = re.compile(r"[\s'’$€£¥₹₩]|(?:pts?|points?)\.?$")
_DECIMAL = re.compile(r"\D?[0-9]+(?:[., ][0-9]{3})*([.,])[0-9]{1,2} ?\D?")
_GROUPS = r"[0-9]{{1,3}}(?:{0}[0-9]{{2,3}})*{0}[0-9]{{3}}"
_ISO = re.compile(r"(?<![0-9])([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?![0-9])")
_COMPACT = re.compile(r"((?:19|20)[0-9]{2})([01][0-9])([0-3][0-9])")
_NUMERIC = re.compile(
    r"(?<![0-9])([0-9]{1,2})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{4}|[0-9]{2})(?![0-9])"
)
_SERIAL = re.compile(r"([345][0-9]{4})(?:[.,][0-9]+)?")
_MONTH = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.IGNORECASE)
_LANGUAGES = ("en", "de", "fr", "es", "pt", "it", "nl", "sv")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")


def is_empty(cell: str) -> bool:
    return is_blank(cell) or cell.lower() in _ABSENT


def is_figure(cell: str) -> bool:
    return bool(_match_place(cell) or _FIGURE.fullmatch(_bare_figure(cell)))


def is_date(cell: str) -> bool:
    return bool(_ISO.search(cell) or _NUMERIC.search(cell))


def months_in(heading: str) -> int:
    return sum(word in _month_names() for word in words_of(heading))


@cache
def _month_names() -> frozenset[str]:
    full = (get_month_names("wide", "stand-alone", language) for language in _LANGUAGES)
    names = chain(
        *(months.values() for months in (*full, get_month_names("abbreviated", locale="en")))
    )
    return frozenset({*map(fold, names), "sept", "okt", "dez"})


def filled(row: Row, columns: Mapping[str, int]) -> dict[str, str]:
    """The row's cells in these columns, by role, without those that stand for nothing."""
    cells = ((role, row.cells.get(n, "").translate(_FULL_WIDTH)) for role, n in columns.items())
    return {role: cell for role, cell in cells if not is_empty(cell)}


def is_ordinal(cell: str) -> bool:
    match = _PLACE.fullmatch(cell.lower())
    return bool(match and (match[2] or cell[0] in "Tt=#"))


def is_only_a_date(cell: str) -> bool:
    """Whether a cell that has a date has nothing else in it, apart from a time."""
    rest = _NUMERIC.sub("", _ISO.sub("", cell))
    return not re.search(r"[^\W\d_]{3}", rest) or _date_in_words(cell) is not None


@dataclass
class CellParser:
    """Parses one spreadsheet's cells. Each method takes the row's number, to put in its error."""

    currency: str
    locale: str
    warnings: Warnings
    date_order: DateOrder = ""
    decimal_mark: str = ""  # empty unless the spreadsheet's numbers show which it uses

    def place(self, row: int, cell: str) -> int | None:
        """Read a place. A tie may be written T3, =3 or 3-4. A 0 means absent, and gives None."""
        match = _match_place(cell.removeprefix("(").removesuffix(")"))
        if not match or int(match[1]) > MOST_ENTRIES:
            raise _unreadable(row, cell, _("a finishing place, such as 3 or 3rd"))
        return int(match[1]) or None

    def count(self, row: int, cell: str) -> int:
        count = self._number(row, cell, _("a number of entries"), 0, MOST_ENTRIES)
        if count != int(count):
            raise _unreadable(row, cell, _("a number of entries"))
        return int(count)

    def points(self, row: int, cell: str) -> Decimal:
        return hundredths(self._number(row, cell, _("a number"), -MOST_POINTS, MOST_POINTS))

    def knockouts(self, row: int, cell: str) -> Decimal:
        return hundredths(self._number(row, cell, _("a number of knockouts"), 0, MOST_ENTRIES))

    def minor(self, row: int, cell: str, times: int = 1) -> int:
        """Read an amount of money, in minor units. `times` is 1,000 if it is in thousands."""
        if cell.lower() in ("free", "freeroll"):
            return 0
        for sign in (self.currency, numbers.get_currency_symbol(self.currency, self.locale)):
            cell = cell.replace(sign, "")
        unit = money.minor_per_major(self.currency) * times
        wanted = _("an amount in {currency}").format(currency=self.currency)
        return round(self._number(row, cell, wanted, 0, money.MOST_MINOR // unit) * unit)

    def _number(self, row: int, cell: str, wanted: str, least: int, most: int) -> Decimal:
        match = _FIGURE.fullmatch(_bare_figure(cell))
        if not (match and (digits := self._normalise_digits(row, cell, match[2]))):
            raise _unreadable(row, cell, wanted)
        number = Decimal(match[1] + digits + (match[3] or ""))
        if not least <= number <= most:
            raise _unreadable(
                row, cell, _("between {least:,} and {most:,}").format(least=least, most=most)
            )
        return number

    def _normalise_digits(self, row: int, cell: str, digits: str) -> str | None:
        """Rewrite digits with a decimal point and no grouping. Return None if they are no number.

        Only the likes of 1,250 and 1.250 can be read two ways. For those, use the spreadsheet's
        decimal mark if it is known, or else the league's.
        """
        usual_mark = self.decimal_mark or numbers.get_decimal_symbol(self.locale)
        readings = []
        for point, group in sorted(
            [(".", ","), (",", ".")], key=lambda marks: marks[0] != usual_mark
        ):
            whole, _point, part = digits.partition(point)
            grouped = whole[:1] != "0" and re.fullmatch(_GROUPS.format(re.escape(group)), whole)
            if (grouped or group not in whole) and (part.isdecimal() or not part):
                readings.append(f"0{whole.replace(group, '')}.{part}")
        if not self.decimal_mark and len({Decimal(reading) for reading in readings}) > 1:
            message = _("Row {row}: “{text}” was read as {value}, as numbers are written here.")
            value = f"{Decimal(readings[0]).normalize():f}".replace(".", usual_mark)
            self.warnings.once(message, row=row, text=cell, value=value)
        return readings[0] if readings else None

    def learn_decimal_mark(self, cells: Iterable[str]) -> None:
        """Work out the decimal mark: one number such as 12,5 shows what 1.250 means."""
        marks = {match[1] for match in map(_DECIMAL.fullmatch, cells) if match}
        self.decimal_mark = marks.pop() if len(marks) == 1 else ""

    def learn_date_order(self, cells: Iterable[str]) -> None:
        """Work out whether the day or the month comes first, from a date such as 25/03/2026."""
        for match in filter(None, map(_NUMERIC.search, cells)):
            if not self.date_order and max(int(match[1]), int(match[3])) > 12:
                self.date_order = "day_first" if int(match[1]) > 12 else "month_first"

    def day(self, row: int, cell: str) -> date | None:
        """The date in the cell, if it has one with a year."""
        try:
            day = self._parse_day(row, cell)
        except Unreadable:
            raise
        except ValueError:
            raise _unreadable(row, cell, _("a real date")) from None
        if day and not 1970 < day.year < 3000:
            raise _unreadable(row, cell, _("a date since 1971"))
        return day

    def _parse_day(self, row: int, cell: str) -> date | None:
        if match := _ISO.search(cell) or _COMPACT.fullmatch(cell):
            return date(*map(int, match.groups()))
        if match := _SERIAL.fullmatch(cell):  # a date whose cell lost its format
            return date(1899, 12, 30) + timedelta(int(match[1]))
        if match := _NUMERIC.search(cell):
            first, second, year = int(match[1]), int(match[3]), int(match[4])
            order = self.date_order or ("day_first" if match[2] == "." or first == second else "")
            if not order:
                message = _(
                    "Row {row}: “{text}” could have the day or the month first. "
                    "Choose how dates are written."
                )
                raise Unreadable(message.format(row=row, text=brief(cell)))
            day, month = (first, second) if order == "day_first" else (second, first)
            return date(year + 2000 * (year < 100), month, day)
        return _date_in_words(cell) if _MONTH.search(cell) else None


def _match_place(cell: str) -> re.Match[str] | None:
    return _PLACE.fullmatch(cell.lower()) or _RANGE.fullmatch(cell.lower())


def _bare_figure(cell: str) -> str:
    """Strip a figure of spaces, currency signs, “pts”, and the brackets around a dropped result."""
    return _TRIMMINGS.sub("", cell.lower().replace("−", "-")).removeprefix("(").removesuffix(")")


def _date_in_words(cell: str) -> date | None:
    """Read a date such as “8 Jan 2026”, if it has a day, a month and a year.

    dateutil fills in missing parts from a default, so parse with two defaults and compare.
    """
    try:
        one, other = (
            parser.parse(cell[:60], default=datetime(year, month, month), ignoretz=True).date()  # noqa: DTZ001
            for year, month in ((2004, 1), (2008, 3))
        )
    except (ValueError, ArithmeticError):
        return None
    return one if one == other else None


def _unreadable(row: int, cell: str, wanted: str) -> Unreadable:
    message = _("Row {row}: “{text}” is not {wanted}. Correct it, or empty the cell.")
    return Unreadable(message.format(row=row, text=brief(cell), wanted=wanted))
