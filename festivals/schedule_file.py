"""Reading a festival's schedule from a spreadsheet: a row for each event, flight or day."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any

from babel.numbers import get_currency_symbol

from engine.translation import gettext as _
from engine.translation import gettext_lazy
from festivals.flight_names import FlightName, flight_in
from leagues.files.cells import CellParser, is_date
from spreadsheets import amounts
from spreadsheets.errors import Unreadable
from spreadsheets.grid import Grid, Roles, Subject
from spreadsheets.rows import HEADROOM, Row, brief, fold, is_blank, words_of
from spreadsheets.sections import Headings, read_sections

MOST_ROWS = 200
LONG_AGO = timedelta(days=60)  # a date with no year is not taken to be further back than this

ROLES = {
    "date": gettext_lazy("Date"),
    "time": gettext_lazy("Time"),
    "number": gettext_lazy("Event number"),
    "name": gettext_lazy("Event"),
    "buy_in": gettext_lazy("Buy-in"),
    "fee": gettext_lazy("Fee (rake)"),
    "bounty": gettext_lazy("Bounty"),
    "guarantee": gettext_lazy("Guarantee"),
    "stack": gettext_lazy("Starting chips"),
    "minutes": gettext_lazy("Minutes a level"),
    "game": gettext_lazy("Game"),
    "format": gettext_lazy("Format"),
}
_VOCABULARY = {
    "date": "date startdate dateandtime datetime starts datum fecha data",
    "time": "time start starttime zeit uhrzeit heure hora",
    "number": "no nr number eventno eventnumber",
    "name": "name event eventname tournament tournamentname title turnier tournoi evento torneo",
    "buy_in": "buyin buyinfee entry price cost",
    "fee": "fee rake entryfee adminfee",
    "bounty": "bounty knockout",
    "guarantee": "guarantee guaranteed gtd gtee",
    "stack": "stack chips startingstack startingchips",
    "minutes": "levels level levellength leveltime blindlevels blinds clock minutes levelsmin",
    "game": "game variant",
    "format": "format",
}
_HEADINGS = {word: role for role, words in _VOCABULARY.items() for word in words.split()}
_TOTALS = {"totalbuyin", "buyintotal", "totalentry", "totalprice", "totalcost"}
_FORMATS = {"shootout": r"shoot.?out", "heads_up": r"heads.?up"}
_TIME = re.compile(
    r"(?<![\d./-])(\d\d?)(?:[:h](\d\d)(?::\d\d)?|\.(\d\d)(?![\d./]))? ?(?:([ap])\.?m\b\.?|h|uhr)?"
)
_TIME_IN_A_DATE = re.compile(
    r"(?i)t?\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?|\b\d\d? ?[ap]\.?m\b\.?"
)
_LATER_DAYS = re.compile(r"(?<=\d) ?[-–] ?\d\d?(?:st|nd|rd|th)?\b(?![-/.]\d)")  # of “5-7 March”


def _key(heading: str) -> str:
    return "".join(words_of(heading.partition("(")[0])) if len(heading) <= 60 else ""


def _role_of(heading: str) -> str | None:
    return "number" if heading.endswith("#") else _HEADINGS.get(_key(heading))


SCHEDULE = Subject(
    "schedule", ROLES, _role_of, sheet_title="schedule|events", essential=("date", "name", "buy_in")
)


@dataclass
class LaterStart:
    """A flight or a day after an event's first."""

    day: int
    starts_at: datetime
    minutes: int | None
    letter: str


@dataclass
class PlannedEvent:
    row: int
    name: str
    stem: str  # the name without its number
    starts_at: datetime  # with no time zone, like the sheet's
    terms: dict[str, Any]  # those that the sheet gives
    minutes: int | None
    game: str
    later: list[LaterStart] = field(default_factory=list)

    @property
    def last_day(self) -> int:
        return max((start.day for start in self.later), default=1)

    @property
    def flights(self) -> int:
        """A second starting flight brings Day 2 with it."""
        return 1 + len(self.later) + (bool(self.later) and self.last_day == 1)


def read_schedule(grid: Grid, cells: CellParser, today: date) -> list[PlannedEvent]:
    events: list[PlannedEvent] = []
    day = None
    for row, values, empty in _rows(grid, cells):
        if "date" in values:  # a schedule often gives a day only on its first row
            day = _day(row, values["date"], cells, today)
        if "name" not in values or len(values) == 1:
            grid.drop(row, quietly=values.keys() == {"date"})
            continue
        if day is None:
            raise Unreadable(_("Row {row} has no date.").format(row=row.number))
        starts_at, terms = datetime.combine(day, _time(row, values)), _terms(row, values, cells)
        minutes = _minutes(grid, row, values.get("minutes", ""))
        stem, number = values["name"], values.get("number", "").lstrip("#")
        if (flight := flight_in(stem)) and flight.is_first:
            stem, number = flight.event, number.rstrip("abcdefABCDEF")
        elif flight:
            same = (each for each in reversed(events) if fold(each.stem) == fold(flight.event))
            if first := next(same, None):
                start = LaterStart(
                    flight.day or first.last_day + 1, starts_at, minutes, flight.letter
                )
                _add_start(grid, row, first, start, terms)
                continue
            if not _stands_alone(grid, row, flight, "buy_in" in values):
                continue
        if "buy_in" in empty:
            raise Unreadable(_("Row {row} has no buy-in. Write 0 for none.").format(row=row.number))
        if "guarantee" in empty or "guarantee" in values:
            terms = {"guarantee_minor": 0} | terms
        name, game = f"#{number} {stem}" if number else stem, values.get("game", "")
        events.append(PlannedEvent(row.number, name, stem, starts_at, terms, minutes, game))
    if not events:
        raise Unreadable(_("No events were found. Give each a row, with its date and its name."))
    return events


def _rows(grid: Grid, cells: CellParser) -> Iterator[tuple[Row, dict[str, str], set[str]]]:
    """Each row, with its cells by role, and the roles whose cells are empty."""
    if len(grid.rows) > MOST_ROWS + HEADROOM:
        raise Unreadable(_("A schedule can have at most {most} rows.").format(most=MOST_ROWS))
    top = next((n for n, row in enumerate(grid.rows[:HEADROOM]) if _is_headings(row)), None)
    if top is None:
        message = _("The first row must have headings, such as Date, Time, Event and Buy-in.")
        raise Unreadable(message)
    for row in grid.rows[:top]:
        grid.drop(row, quietly=True)
    for section in read_sections(grid, grid.rows[top:], _is_headings, _guess, _is_an_event):
        rows = [(row, section.values(row)) for row in section.rows]
        dates = [values.get("date", "") for _row, values in rows]
        cells.learn_date_order([*dates, *(f"{day}/2000" for day in dates if day.count("/") == 1)])
        for row, values in rows:
            filled = {role: cell for role, cell in values.items() if not is_blank(cell)}
            yield row, filled, section.column_of.keys() - filled.keys()


def _is_headings(row: Row) -> bool:
    return len(set(map(_role_of, row.cells.values())) - {None}) > 1


def _is_an_event(row: Row) -> bool:
    return len(row.cells) > 2


def _guess(headings: Headings, rows: Sequence[Row]) -> Roles:
    roles = {column: role for column, text in headings.items() if (role := _role_of(text))}
    for column in (column for column, role in roles.items() if role == "name"):
        if all(re.fullmatch(r"#?\d+[a-fA-F]?|", row.cells.get(column, "")) for row in rows):
            roles[column] = "number"
    if {"buy_in", "fee", "bounty"}.isdisjoint(roles.values()):  # or they would be charged twice
        roles |= {n: "buy_in" for n, text in headings.items() if _key(text) in _TOTALS}
    if "buy_in" not in roles.values():  # an “Entry fee” may then be the whole price
        return {column: role for column, role in roles.items() if role != "fee"}
    return roles


def _day(row: Row, cell: str, cells: CellParser, today: date) -> date:
    cell = _TIME_IN_A_DATE.sub("", cell).strip(" ,")
    if re.search(r"[^\W\d]{3}", cell) and not is_date(cell):
        cell = _LATER_DAYS.sub("", cell)
    if day := cells.day(row.number, cell):
        if day < today - LONG_AGO:
            message = _("Row {row}: “{text}” was read as {day}, which is long past.")
            cells.warnings.add(message, row=row.number, text=brief(cell), day=day.isoformat())
        return day
    mark = next((mark for mark in "/." if mark in cell and not re.search(r"[a-z]{3}\.", cell)), " ")
    for year in (today.year, today.year + 1):
        day = cells.day(row.number, f"{cell.rstrip('.')}{mark}{year}")
        if day and day >= today - LONG_AGO:
            message = _("Row {row}: “{text}” has no year, so it was read as {day}.")
            cells.warnings.once(message, row=row.number, text=brief(cell), day=day.isoformat())
            return day
    message = _("Row {row}: “{text}” is not a date. Write it like 2027-03-05.")
    raise Unreadable(message.format(row=row.number, text=brief(cell)))


def _time(row: Row, values: dict[str, str]) -> time:
    in_the_date = _TIME_IN_A_DATE.search(values.get("date", ""))
    text = fold(values.get("time") or (in_the_date[0] if in_the_date else ""))
    if match := _TIME.fullmatch(
        re.sub(r"(?:12(?::00)? ?)?noon", "12:00", text.removeprefix("t")).strip()
    ):
        hour, minute = int(match[1]), int(match[2] or match[3] or 0)
        if match[4] and hour <= 12:
            hour = hour % 12 + 12 * (match[4] == "p")
        if hour < 24 and minute < 60:
            return time(hour, minute)
    message = (
        _("Row {row}: “{text}” is not a time. Write it like 19:00 or 7pm.")
        if text
        else _("Row {row} has no time. Write one like 19:00 or 7pm.")
    )
    raise Unreadable(message.format(row=row.number, text=brief(text)))


def _minutes(grid: Grid, row: Row, cell: str) -> int | None:
    match = re.fullmatch(r"([1-9]\d{0,2})(?:\.0)? ?(?:m|mins?\.?|minutes|')?", fold(cell))
    if cell and not match:
        message = _("Row {row}: “{text}” is not one level length, so the template’s are used.")
        grid.warnings.add(message, row=row.number, text=brief(cell))
    return int(match[1]) if match else None


def _terms(row: Row, values: dict[str, str], cells: CellParser) -> dict[str, Any]:
    terms: dict[str, Any] = {}
    if "buy_in" in values:  # a price on a schedule is the whole price
        terms = {"fee_minor": 0, "staff_minor": 0, "bounty_minor": 0, "rebuy_bounty_minor": None}
        buy_in, *more = values["buy_in"].split("+")
        if len(more) > 1 or (more and "fee" in values):
            message = _(
                "Row {row}: it is not clear what the parts of “{text}” are. "
                "Give the buy-in, the fee and any bounty a column each."
            )
            raise Unreadable(message.format(row=row.number, text=brief(values["buy_in"])))
        values = values | {"buy_in": buy_in} | ({"fee": more[0]} if more else {})
    for role in values.keys() & {"buy_in", "fee", "bounty", "guarantee"}:
        if role == "guarantee" and (seats := re.match(r"(\d{1,4}) ?seats?", fold(values[role]))):
            message = _("Row {row}: to guarantee {seats} seats, set the satellite up in Settings.")
            cells.warnings.add(message, row=row.number, seats=seats[1])
        else:
            terms[f"{role}_minor"] = _money(row, values[role], cells)
    if "stack" in values:
        if not (chips := amounts.chips(values["stack"])):
            message = _("Row {row}: “{text}” is not an amount of chips.")
            raise Unreadable(message.format(row=row.number, text=brief(values["stack"])))
        terms["starting_chips"] = chips
    if stated := fold(values.get("format", "")):
        if named := [name for name, pattern in _FORMATS.items() if re.search(pattern, stated)]:
            terms["format"] = named[0]
        else:
            message = _("Row {row}: the format “{text}” was not applied. Set it in Settings.")
            cells.warnings.add(message, row=row.number, text=brief(values["format"]))
    return terms


def _money(row: Row, cell: str, cells: CellParser) -> int:
    short = re.fullmatch(r"(?i)(.*?\d) ?([km])?(?: ?gtd)?", cell.strip())
    times = {"k": 1000, "m": 1_000_000}.get((short[2] or "").lower(), 1) if short else 1
    own_signs = "".join(get_currency_symbol(cells.currency, at) for at in (cells.locale, "en"))
    if set(cell) & set("$€£¥₹₩") - set(own_signs):
        message = _("Row {row}: “{text}” is not in {currency}. Choose a template in its currency.")
        raise Unreadable(message.format(row=row.number, text=brief(cell), currency=cells.currency))
    return cells.minor(row.number, short[1] if short else cell.strip(), times)


def _stands_alone(grid: Grid, row: Row, flight: FlightName, has_a_price: bool) -> bool:
    """For a row that names a later day of no event above it, as “Labor Day 6-Max” seems to."""
    if not flight.day and has_a_price:  # such as a league's final
        return True
    message = (
        _("Row {row} is an event of its own, since no row above it has Day 1 of “{name}”.")
        if has_a_price
        else _("Row {row} was left out, since no row above it has Day 1 of “{name}”.")
    )
    grid.warnings.add(message, row=row.number, name=brief(flight.event))
    return has_a_price


def _add_start(
    grid: Grid, row: Row, event: PlannedEvent, start: LaterStart, terms: dict[str, Any]
) -> None:
    if start.starts_at < event.starts_at:
        message = _("Row {row} starts before the first day of its event, in row {first}.")
        raise Unreadable(message.format(row=row.number, first=event.row))
    is_repeated = any((start.day, start.letter) == (each.day, each.letter) for each in event.later)
    if is_repeated or start.day not in (1, event.last_day + 1):
        message = _("Row {row} was left out. If it is wanted, add it under the event’s Flights.")
        grid.warnings.add(message, row=row.number)
        return
    event.later.append(start)
    if any(value and value != event.terms.get(name) for name, value in terms.items()):
        message = _("Row {row} has the price, guarantee and stack of row {first}, not its own.")
        grid.warnings.add(message, row=row.number, first=event.row)
