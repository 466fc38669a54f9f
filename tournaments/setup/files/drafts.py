"""A structure's rows as first read, before the other rows are used to fill in their gaps."""

from dataclasses import dataclass, field

from engine.stakes import AnteKind, Betting
from engine.translation import gettext as _
from spreadsheets import amounts
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row, brief
from tournaments.setup.files.remarks import Remarks


@dataclass(slots=True)
class Draft:
    """A playing level if it has blinds; otherwise a break, a remark or a title."""

    row: Row
    remarks: Remarks
    blinds: tuple[int, int] | None = None
    ante: int | None = None
    ante_kind: AnteKind | None = None
    betting: Betting | None = None
    game: str | None = None  # None if its row does not say
    limits: tuple[int, ...] = ()
    bring_in: int = 0
    note: str = ""
    length: str = ""
    unit: int | None = None  # the seconds that a bare figure in `length` counts in
    may_be_start_time: bool = False
    may_be_break: bool = False  # a length and no blinds, under a label that is not known
    spare: list[int] = field(default_factory=list)  # figures that nothing explains yet


def chips_in(row: Row, text: str) -> int:
    if (amount := amounts.chips(text)) is None:
        raise not_an_amount(row, text)
    return amount


def not_an_amount(row: Row, text: str) -> Unreadable:
    return Unreadable(
        _(
            "Row {row}: “{text}” is not a clear amount of chips. Write it in full, like 1500."
        ).format(row=row.number, text=brief(text))
    )


def unclear_level(row: Row) -> Unreadable:
    return Unreadable(
        _(
            "Row {row}: it is not clear what the figures in “{text}” are. Write the level like "
            "“100/200 ante 200 20 min”, or use the headings SB, BB, Ante and Minutes."
        ).format(row=row.number, text=brief(row.text))
    )
