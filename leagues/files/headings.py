"""Recognising the headings of a results spreadsheet, apart from those of the players' names."""

import re
from enum import Enum, auto
from itertools import pairwise

from leagues.files.cells import is_empty, is_figure
from players.files.columns import Column, column_for
from spreadsheets.rows import HEADROOM, Row, words_of


class ColumnKind(Enum):
    NIGHT = auto()
    DATE = auto()
    PLACE = auto()
    POINTS = auto()
    KNOCKOUTS = auto()
    WON = auto()
    ENTRIES = auto()
    BUY_IN = auto()
    TOTAL = auto()
    OTHER = auto()  # a familiar heading that is not read, and must not be taken for a night


# Written without spaces or accents. English, and some German, French, Spanish and Dutch.
_VOCABULARY = {
    ColumnKind.NIGHT: """night week wk event game round tournament tourney match matchday leg
        session eventname tournamentname gamename nightname weekno weeknumber gameno gamenumber
        eventno eventnumber spieltag runde turnier abend manche tournoi semaine soiree jornada
        torneo ronde toernooi avond""",
    ColumnKind.DATE: "date day playedon dateplayed eventdate gamedate datum fecha data",
    ColumnKind.PLACE: """place placing pl position pos finish finished finishingposition
        finishposition finishingplace finishplace finalposition rank ranking result platz
        platzierung rang classement puesto posicion plaats""",
    ColumnKind.POINTS: "points point pts score leaguepoints pointsearned punkte puntos punten",
    ColumnKind.KNOCKOUTS: "knockouts knockout kos ko eliminations elims hits kills",
    ColumnKind.WON: """prize prizes winnings won payout prizemoney moneywon gewinn gains premio
        prijs""",
    ColumnKind.ENTRIES: """entries entrants players field fieldsize runners numberofplayers
        noofplayers totalplayers totalentries playercount""",
    ColumnKind.BUY_IN: "buyin entryfee startgeld",
    ColumnKind.TOTAL: """total totals totalpoints totalpts pointstotal sum gesamt summe totaal
        totale""",
    ColumnKind.OTHER: """no nr num played wins games nights events weeks gamesplayed nightsplayed
        eventsplayed attended attendance average avg mean averagepoints averageplace avgpoints
        avgplace averagefinish best bestfinish dropped bonus bonuspoints cashes finaltables itm
        rebuys addon addons bounties entry currency table seat paid notes note comment comments
        change gap behind knockedoutby outat team venue""",
}
_HEADINGS = {word: kind for kind, words in _VOCABULARY.items() for word in words.split()}
_BRACKETED = re.compile(r"\([^()]*\)")
_SUMMARY = re.compile(r"(?:top|best|worst) ?\d+\w*|\d+(?:st|nd|rd|th)s?|")
_RESULT_KINDS = (ColumnKind.PLACE, ColumnKind.POINTS, ColumnKind.KNOCKOUTS, ColumnKind.WON)
_NAME_COLUMNS = frozenset({Column.NAME, Column.PLAYER, Column.FIRST, Column.LAST})


def kind_of(cell: str) -> ColumnKind | None:
    key = "".join(words_of(_BRACKETED.sub("", cell[:60]) or cell[:60]))
    return ColumnKind.OTHER if _SUMMARY.fullmatch(key) else _HEADINGS.get(key)


def split_grid_heading(cell: str) -> tuple[str, ColumnKind | None]:
    """Split a grid's heading, such as “Week 1 points”, into the night and the column's kind.

    The kind is None if the heading only names the night.
    """
    night, _space, last = cell.rpartition(" ")
    kind = kind_of(last.strip("()"))
    return (night.rstrip(" -–:"), kind) if night and kind in _RESULT_KINDS else (cell, None)


def is_heading(cell: str) -> bool:
    return bool(kind_of(cell) not in (None, ColumnKind.OTHER) or column_for(cell))


def find(rows: list[Row]) -> tuple[int, Row] | None:
    """Return the position of the heading row, and the row.

    If no row has a heading for names, look for a grid: a row above one name and some figures.
    """
    first_rows = list(enumerate(rows[:HEADROOM]))
    named = [
        (position, row)
        for position, row in first_rows
        if len(row.cells) > 1 and _NAME_COLUMNS & set(map(column_for, row.cells.values()))
    ]
    if named:
        return max(named, key=lambda candidate: sum(map(is_heading, candidate[1].cells.values())))
    for (position, row), (_next, below) in pairwise(first_rows):
        text_columns = [
            index for index, cell in below.cells.items() if not (is_figure(cell) or is_empty(cell))
        ]
        if len(text_columns) == 1 and len(below.cells) > 1 and text_columns[0] < max(row.cells):
            corner = row.cells.get(text_columns[0], "")
            others = (cell for index, cell in row.cells.items() if index != text_columns[0])
            # A name followed only by figures is the first player's row, and not the headings.
            only_figures = all(is_figure(cell) or is_empty(cell) for cell in others)
            if not corner or kind_of(corner) or not only_figures:
                return position, Row(row.number, row.cells | {text_columns[0]: "Name"})
    return None
