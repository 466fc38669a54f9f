"""A roster with no headings: a list from a chat, or bare columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from engine.translation import gettext as _
from players.files.columns import Column, column_for, is_heading
from players.files.list_items import (
    BARE_NUMBER,
    MARKER,
    Item,
    not_read,
    several_players,
    take_apart,
    which_column,
)
from players.files.names import (
    EMAIL,
    SUFFIX,
    RosterLine,
    first_name_first,
    is_footer,
    is_full_name,
    is_name_part,
    looks_like_title,
    missing_name,
    roster_line,
)
from spreadsheets.rows import Row, Table, Warnings, brief, words_of

_TOP = 5  # how far down a list a title can be

_YEAR = re.compile(r"\b20\d\d\b")
_CHATTER = re.compile(r"[?!:]|(?:\S+ ){5}")


def read_list(table: Table) -> Iterator[RosterLine]:
    rows = _one_name_a_row(table)
    counted = 2 * sum(bool(BARE_NUMBER.match(row.text)) for row in rows) > max(len(rows), 2)
    below = _below_headings(rows, table)
    items = [take_apart(row, counted, table.warnings) for row in below]
    titles = _count_titles(items) if len(below) == len(rows) else 0
    for item in items[:titles]:
        table.warnings.left_out(item.row)
    items = list(_players_among(items[titles:], table.warnings))
    columns = _name_columns(items, table.warnings)
    surnames_first = 2 * sum(map(_is_surname_first, items)) > len(items)
    for item in items:
        name = _name_of(item, columns, table.warnings)
        if not (surnames_first and name.count(",") == 1) and not item.email:
            _check_is_one_player(name, item.row)
        name = first_name_first(item.row.number, name, table.warnings)
        yield roster_line(item.row.number, name, item.email, phone=item.phone)


def _one_name_a_row(table: Table) -> list[Row]:
    """Splits up a list that is all on one line, as in a message or an email's To field."""
    *above, row = table.rows
    if len(above) > 1 or not all(looks_like_title(title.text) for title in above):
        return table.rows
    text = ";".join(row.cells.values())
    parts = [part.strip() for part in re.split(";" if ";" in text else ",", text) if part.strip()]
    names = [part for part in parts if is_name_part(EMAIL.sub("", part).strip(" <>"))]
    if len(names) < len(parts) or len(names) < (2 if all(map(is_full_name, names)) else 3):
        return table.rows
    table.warnings.add(
        _("Row {row} was read as {count} players."), row=row.number, count=len(names)
    )
    return [*above, *(Row(row.number, {0: name}) for name in names)]


def _below_headings(rows: Sequence[Row], table: Table) -> Sequence[Row]:
    """Drops a lone heading such as “Name”, and the titles above it."""
    for position, row in enumerate(rows[:_TOP]):
        if MARKER.match(row.text) or EMAIL.search(row.text):
            break
        if _is_heading_row(row):
            for title in rows[:position]:
                if not looks_like_title(title.text):
                    table.warnings.left_out(title)
            return [below for below in rows[position:] if below.cells != row.cells]
    return rows


def _is_heading_row(row: Row) -> bool:
    if row.text.casefold() == "nick":
        return False
    if len(row.cells) > 1:
        return any(column_for(cell) in (Column.EMAIL, Column.PHONE) for cell in row.cells.values())
    words = words_of(row.text)
    return is_heading(row.text) or (
        all(map(is_heading, words)) and not {"name", "email"}.isdisjoint(words)
    )


def _count_titles(items: Sequence[Item]) -> int:
    """How many rows at the top are unlike the list that follows them."""
    top = items[: _TOP + 1]
    if _is_mostly_marked(items):
        return next((n for n, item in enumerate(top) if item.marked or item.email), 0)
    for position, item in enumerate(top):
        if item.email or not _is_title(item, items[position + 1 : position + 1 + _TOP]):
            return position
    return 0


def _is_title(item: Item, below: Sequence[Item]) -> bool:
    if len(item.row.cells) == 1:
        dated = [bool(_YEAR.search(other.row.text)) for other in (item, *below)]
        return not all(dated) and (dated[0] or looks_like_title(item.row.text))
    # Words above a column of figures are headings, in whatever language.
    return len(below) > 1 and any(
        all(column in other.row.cells and column not in other.texts for other in below)
        for column in item.texts
    )


def _is_mostly_marked(items: Sequence[Item]) -> bool:
    return 2 * sum(item.marked for item in items) >= len(items)


def _players_among(items: Sequence[Item], warnings: Warnings) -> Iterator[Item]:
    mostly_marked = _is_mostly_marked(items)
    for item in items:
        text, plain = item.row.text, not (item.marked or item.email)
        if item.email and not item.texts:
            raise missing_name(item.row.number, item.email)
        if not item.texts or (plain and (is_footer(text) or text.endswith(":"))):
            warnings.left_out(item.row)
        elif not (plain and mostly_marked):
            yield item
        elif _CHATTER.search(text) or looks_like_title(text):
            warnings.left_out(item.row)
        else:
            warnings.add(
                _("Row {row}, “{text}”, has no number or bullet but was read as a player."),
                row=item.row.number,
                text=brief(text),
            )
            yield item


def _name_columns(items: Sequence[Item], warnings: Warnings) -> list[int]:
    """The one column of full names, or the two that hold first and last names."""
    filled = Counter(column for item in items for column in item.texts)
    columns = sorted(column for column, count in filled.items() if 2 * count > len(items))
    if len(columns) < 2:
        return columns
    full = Counter(
        column for item in items for column, text in item.texts.items() if is_full_name(text)
    )
    of_full_names = [column for column in columns if 2 * full[column] > filled[column]]
    example = next(item.row for item in items if len(item.texts) > 1)
    if len(of_full_names) == 1:
        return of_full_names
    if of_full_names or len(columns) > 2:
        raise which_column(example)
    warnings.add(
        _(
            "With no headings, the two columns were read as first name and last name, as in "
            "“{text}” on row {row}. If that is wrong, add a row of headings."
        ),
        row=example.number,
        text=brief(" ".join(example.cells.get(column, "") for column in columns)),
    )
    return columns


def _name_of(item: Item, columns: Sequence[int], warnings: Warnings) -> str:
    used = [column for column in columns if column in item.texts] or list(item.texts)
    for column, text in item.texts.items():
        if column not in used:
            not_read(item.row, text, warnings)
    return " ".join(item.texts[column] for column in used)


def _is_surname_first(item: Item) -> bool:
    parts = " ".join(item.texts.values()).split(",")
    return len(parts) == 2 and not all(map(is_full_name, parts))


def _check_is_one_player(name: str, row: Row) -> None:
    parts = [part.strip() for part in name.split(",") if not SUFFIX.fullmatch(part.strip())]
    several = len(parts) > 2 or (len(parts) == 2 and all(map(is_full_name, parts)))
    if several and all(map(is_name_part, parts)):
        raise several_players(row)
