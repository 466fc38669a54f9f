"""Places, points, amounts and dates, as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Literal

from babel import numbers
from dateutil import parser

from common import money
from engine.words import gettext as _
from leagues.rules.arithmetic import hundredths
from leagues.rules.formula import MOST_POINTS
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Warnings, brief, is_blank

DateOrder = Literal["", "day_first", "month_first"]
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


def is_empty(cell: str) -> bool:
    return is_blank(cell) or cell.lower() in _ABSENT


def is_figure(cell: str) -> bool:
    return bool(_place(cell) or _FIGURE.fullmatch(_bare(cell)))


def is_date(cell: str) -> bool:
    return bool(_ISO.search(cell) or _NUMERIC.search(cell))


def tells_a_night(heading: str) -> bool:
    """It has a number or a month in it."""
    return any(map(str.isdecimal, heading)) or bool(_MONTH.search(heading))


def is_ordinal(cell: str) -> bool:
    found = _PLACE.fullmatch(cell.lower())
    return bool(found and (found[2] or cell[0] in "Tt=#"))


def _place(cell: str) -> re.Match[str] | None:
    return _PLACE.fullmatch(cell.lower()) or _RANGE.fullmatch(cell.lower())


def _bare(cell: str) -> str:
    # A spreadsheet puts a dropped result in brackets.
    return _TRIMMINGS.sub("", cell.lower().replace("−", "-")).removeprefix("(").removesuffix(")")


@dataclass
class Cells:
    """Reads one sheet's cells. Each method takes the row's number, for its error."""

    currency: str
    locale: str
    warnings: Warnings
    date_order: DateOrder = ""
    point: str = ""  # the sheet's decimal mark, if it shows one

    def place(self, row: int, cell: str) -> int | None:
        """A tie may be written T3, =3 or 3-4. None for 0, which stands for an absence."""
        found = _place(cell.removeprefix("(").removesuffix(")"))
        if not found or int(found[1]) > MOST_ENTRIES:
            raise _not(row, cell, _("a finishing place, such as 3 or 3rd"))
        return int(found[1]) or None

    def count(self, row: int, cell: str) -> int:
        count = self._number(row, cell, _("a number of entries"), 0, MOST_ENTRIES)
        if count != int(count):
            raise _not(row, cell, _("a number of entries"))
        return int(count)

    def points(self, row: int, cell: str) -> Decimal:
        return hundredths(self._number(row, cell, _("a number"), -MOST_POINTS, MOST_POINTS))

    def knockouts(self, row: int, cell: str) -> Decimal:
        return hundredths(self._number(row, cell, _("a number of knockouts"), 0, MOST_ENTRIES))

    def minor(self, row: int, cell: str) -> int:
        if cell.lower() in ("free", "freeroll"):
            return 0
        for sign in (self.currency, numbers.get_currency_symbol(self.currency, self.locale)):
            cell = cell.replace(sign, "")
        unit = money.minor_per_major(self.currency)
        wanted = _("an amount in {currency}").format(currency=self.currency)
        return round(self._number(row, cell, wanted, 0, money.MOST_MINOR // unit) * unit)

    def _number(self, row: int, cell: str, wanted: str, least: int, most: int) -> Decimal:
        found = _FIGURE.fullmatch(_bare(cell))
        if not (found and (digits := self._with_a_point(row, cell, found[2]))):
            raise _not(row, cell, wanted)
        number = Decimal(found[1] + digits + (found[3] or ""))
        if not least <= number <= most:
            raise _not(
                row, cell, _("between {least:,} and {most:,}").format(least=least, most=most)
            )
        return number

    def _with_a_point(self, row: int, cell: str, digits: str) -> str | None:
        """Only 1,250 and 1.250 can be read two ways. The sheet decides, or else the league."""
        own = self.point or numbers.get_decimal_symbol(self.locale)
        readings = []
        for point, group in sorted([(".", ","), (",", ".")], key=lambda marks: marks[0] != own):
            whole, _point, part = digits.partition(point)
            grouped = whole[:1] != "0" and re.fullmatch(_GROUPS.format(re.escape(group)), whole)
            if (grouped or group not in whole) and (part.isdecimal() or not part):
                readings.append(f"0{whole.replace(group, '')}.{part}")
        if not self.point and len({Decimal(each) for each in readings}) > 1:
            said = _("Row {row}: “{text}” was read as {value}, the way this league writes numbers.")
            value = f"{Decimal(readings[0]).normalize():f}".replace(".", own)
            self.warnings.once(said, row=row, text=cell, value=value)
        return readings[0] if readings else None

    def learn_point(self, cells: Iterable[str]) -> None:
        """One number such as 12,5 settles what 1.250 is."""
        marks = {found[1] for found in map(_DECIMAL.fullmatch, cells) if found}
        self.point = marks.pop() if len(marks) == 1 else ""

    def learn_date_order(self, cells: Iterable[str]) -> None:
        """One date such as 25/03/2026 settles the rest."""
        for found in filter(None, map(_NUMERIC.search, cells)):
            if not self.date_order and max(int(found[1]), int(found[3])) > 12:
                self.date_order = "day_first" if int(found[1]) > 12 else "month_first"

    def day(self, row: int, cell: str) -> date | None:
        """The date in the cell, if it has one with a year."""
        try:
            found = self._day(row, cell)
        except Unreadable:
            raise
        except ValueError:
            raise _not(row, cell, _("a real date")) from None
        if found and not 1970 < found.year < 3000:
            raise _not(row, cell, _("a date since 1971"))
        return found

    def _day(self, row: int, cell: str) -> date | None:
        if found := _ISO.search(cell) or _COMPACT.fullmatch(cell):
            return date(*map(int, found.groups()))
        if found := _SERIAL.fullmatch(cell):  # a date whose cell lost its format
            return date(1899, 12, 30) + timedelta(int(found[1]))
        if found := _NUMERIC.search(cell):
            first, second, year = int(found[1]), int(found[3]), int(found[4])
            order = self.date_order or ("day_first" if found[2] == "." or first == second else "")
            if not order:
                said = _(
                    "Row {row}: “{text}” could have the day or the month first. "
                    "Choose how dates are written."
                )
                raise Unreadable(said.format(row=row, text=brief(cell)))
            day, month = (first, second) if order == "day_first" else (second, first)
            return date(year + 2000 * (year < 100), month, day)
        return _in_words(cell) if _MONTH.search(cell) else None


def is_only_a_date(cell: str) -> bool:
    """Of a cell that has a date: whether it says nothing else, a time aside."""
    rest = _NUMERIC.sub("", _ISO.sub("", cell))
    return not re.search(r"[^\W\d_]{3}", rest) or _in_words(cell) is not None


def _in_words(cell: str) -> date | None:
    """Parsing twice shows whether any part came from the default."""
    try:
        one, other = (
            parser.parse(cell[:60], default=datetime(year, month, month), ignoretz=True).date()  # noqa: DTZ001
            for year, month in ((2004, 1), (2008, 3))
        )
    except (ValueError, ArithmeticError):
        return None
    return one if one == other else None


def _not(row: int, cell: str, wanted: str) -> Unreadable:
    said = _("Row {row}: “{text}” is not {wanted}. Correct it, or empty the cell.")
    return Unreadable(said.format(row=row, text=brief(cell), wanted=wanted))
