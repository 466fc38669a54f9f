"""Read a list of players from a CSV file, a workbook or pasted text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from engine.translation import gettext as _
from players.files import headings, lists
from players.files.headings import NAMING
from players.files.names import RosterLine, is_name_part, looks_like_title
from players.files.people import read_people
from spreadsheets.errors import Unreadable
from spreadsheets.grid import Grid, Subject
from spreadsheets.rows import MAX_ALIKE, Row, Warnings, brief, check_row_count
from spreadsheets.sections import Section, read_sections

__all__ = ["ROSTER", "RosterLine", "read_players"]

ROSTER = Subject(
    "roster",
    headings.ROLES,
    headings.role_of,
    sheet_title=r"player|roster|entr(?:ies|ants)|sign.?up|spieler|joueur|jugador",
    essential=("name", "first_name", "last_name"),
    split_lines=lists.one_name_a_row,
)


def read_players(grid: Grid) -> list[RosterLine]:
    """Every player in the file, in order, or Unreadable."""
    players = [line for section in _sections(grid) for _row, line in read_people(grid, section)]
    if not players:
        raise Unreadable(
            _("No players were found. Put one name on each row, under the heading Name.")
        )
    check_row_count(len(players))
    if NAMING.intersection((grid.roles or {}).values()) == {"last_name"}:
        grid.warnings.add(_("No column has first names."))
    _warn_of_odd_names(players, grid.warnings)
    _warn_of_repeats(players, grid.warnings)
    return players


def _sections(grid: Grid) -> Iterator[Section]:
    if (position := headings.find_headings(grid.rows)) is None:
        return lists.read_list(grid)
    first, *below = grid.rows[position:]

    def is_headings(row: Row) -> bool:
        """Headings come again on each printed page, or where two lists were joined."""
        if "@" in row.text or not headings.role_of(next(iter(row.cells.values()))):
            return row.cells == first.cells
        known = set(map(headings.role_of, row.cells.values())) - {None}
        # “Nick” and “Player” are both headings, but could be a name, so more evidence is needed.
        is_sure = {*row.cells.values()} == {*first.cells.values()} or known & {
            "email",
            "phone",
            "first_name",
        }
        return row.cells == first.cells or bool(len(known) > 1 and known & NAMING and is_sure)

    kept = [
        row
        for row in grid.rows[:position]
        if not grid.leaves_out(row, quietly="@" not in row.text and looks_like_title(row.text))
    ]
    _check_fit(grid, first, below)
    rows = [first, *kept, *below]
    return read_sections(grid, rows, is_headings, headings.guess_roles, lambda r: "@" in r.text)


def _check_fit(grid: Grid, first: Row, rows: Sequence[Row]) -> None:
    """An unquoted comma in a name pushes the rest of its row one column along."""
    last = max(first.cells)
    name = max(n for n, cell in first.cells.items() if headings.role_of(cell) in NAMING)
    for row in rows if grid.table.separator == "," and last + 1 not in grid.chosen else ():
        if max(row.cells) > last and is_name_part(row.cells.get(name + 1, "")):
            message = _(
                "Row {row} has more values than there are headings: “{text}”. "
                "Put quotes around a name with a comma in it, or add the missing heading."
            )
            raise Unreadable(
                message.format(row=row.number, text=brief(",".join(row.cells.values())))
            )


def _warn_of_odd_names(players: Sequence[RosterLine], warnings: Warnings) -> None:
    """A subheading or a remark may be among the names, but only the director can be sure."""
    for player in players:
        if not player.email and (player.name.count(" ") > 5 or looks_like_title(player.name)):
            warnings.add(
                _("Row {row}, “{name}”, was read as a player but does not look like a name."),
                row=player.row,
                name=player.name,
            )


def _warn_of_repeats(players: Sequence[RosterLine], warnings: Warnings) -> None:
    by_name = defaultdict(list)
    for player in players:
        by_name[player.name.casefold()].append(player)
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            rows = ", ".join(str(player.row) for player in namesakes[:MAX_ALIKE])
            warnings.add(
                _("“{name}” is listed {count:,} times, on rows {rows}."),
                name=namesakes[0].name,
                count=len(namesakes),
                rows=f"{rows}…" if len(namesakes) > MAX_ALIKE else rows,
            )
