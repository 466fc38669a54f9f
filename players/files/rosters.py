"""Read a list of players from a CSV file, a workbook or pasted text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from engine.translation import gettext as _
from players.files.columns import find_headings, is_heading, read_columns
from players.files.lists import read_list
from players.files.names import RosterLine, looks_like_title
from spreadsheets.errors import Unreadable
from spreadsheets.reading import read_table
from spreadsheets.rows import MAX_ALIKE, Warnings, check_row_count

__all__ = ["Roster", "RosterLine", "read_players"]

_SHEET_TITLE = re.compile(r"player|roster|entr(?:ies|ants)|sign.?up|spieler|joueur|jugador")


@dataclass(frozen=True, slots=True)
class Roster:
    players: list[RosterLine]
    warnings: list[str]


def read_players(data: bytes) -> Roster:
    """Every player in the file, in order, or Unreadable."""
    table = read_table(data, is_heading, _SHEET_TITLE)
    position = find_headings(table.rows)
    if position is None:
        players = list(read_list(table))
    else:
        for row in table.rows[:position]:
            if "@" in row.text or not looks_like_title(row.text):
                table.warnings.left_out(row)
        players = list(read_columns(table, position))
    if not players:
        raise Unreadable(
            _("No players were found. Put one name on each row, under the heading Name.")
        )
    check_row_count(len(players))
    _warn_of_odd_names(players, table.warnings)
    _warn_of_repeats(players, table.warnings)
    return Roster(players, table.warnings.as_list())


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
