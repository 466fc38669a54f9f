"""What the columns of a results sheet hold, apart from the players' names."""

import re
from enum import Enum, auto
from itertools import pairwise

from leagues.files.cells import is_empty, is_figure
from players.files.columns import Column, column_for
from spreadsheets.rows import HEADROOM, Row, words_of


class Holds(Enum):
    NIGHT = auto()
    DATE = auto()
    PLACE = auto()
    POINTS = auto()
    KNOCKOUTS = auto()
    WON = auto()
    ENTRIES = auto()
    BUY_IN = auto()
    TOTAL = auto()
    OTHER = auto()  # known to be no night


# Written without spaces or accents. English, and some German, French, Spanish and Dutch.
_VOCABULARY = {
    Holds.NIGHT: """night week wk event game round tournament tourney match matchday leg session
        eventname tournamentname gamename nightname weekno weeknumber gameno gamenumber eventno
        eventnumber spieltag runde turnier abend manche tournoi semaine soiree jornada torneo
        ronde toernooi avond""",
    Holds.DATE: "date day playedon dateplayed eventdate gamedate datum fecha data",
    Holds.PLACE: """place placing pl position pos finish finished finishingposition finishposition
        finishingplace finishplace finalposition rank ranking result platz platzierung rang
        classement puesto posicion plaats""",
    Holds.POINTS: "points point pts score leaguepoints pointsearned punkte puntos punten",
    Holds.KNOCKOUTS: "knockouts knockout kos ko eliminations elims hits kills",
    Holds.WON: "prize prizes winnings won payout prizemoney moneywon gewinn gains premio prijs",
    Holds.ENTRIES: """entries entrants players field fieldsize runners numberofplayers noofplayers
        totalplayers totalentries playercount""",
    Holds.BUY_IN: "buyin entryfee startgeld",
    Holds.TOTAL: "total totals totalpoints totalpts pointstotal sum gesamt summe totaal totale",
    Holds.OTHER: """no nr num played wins games nights events weeks gamesplayed nightsplayed
        eventsplayed attended attendance average avg mean averagepoints averageplace avgpoints
        avgplace averagefinish best bestfinish dropped bonus bonuspoints cashes finaltables itm
        rebuys addon addons bounties entry currency table seat paid notes note comment comments
        change gap behind knockedoutby outat team venue""",
}
_HEADINGS = {word: holds for holds, words in _VOCABULARY.items() for word in words.split()}
_ASIDE = re.compile(r"\([^()]*\)")
_SUMMARY = re.compile(r"(?:top|best|worst) ?\d+\w*|\d+(?:st|nd|rd|th)s?|")
OF_A_RESULT = (Holds.PLACE, Holds.POINTS, Holds.KNOCKOUTS, Holds.WON)
NAMING = frozenset({Column.NAME, Column.PLAYER, Column.FIRST, Column.LAST})


def holds(cell: str) -> Holds | None:
    key = "".join(words_of(_ASIDE.sub("", cell[:60]) or cell[:60]))
    return Holds.OTHER if _SUMMARY.fullmatch(key) else _HEADINGS.get(key)


def of_a_grid(cell: str) -> tuple[str, Holds | None]:
    """A night, and what the column holds if the heading says: “Week 1 points”."""
    night, _space, last = cell.rpartition(" ")
    kind = holds(last.strip("()"))
    return (night.rstrip(" -–:"), kind) if night and kind in OF_A_RESULT else (cell, None)


def is_heading(cell: str) -> bool:
    return bool(holds(cell) not in (None, Holds.OTHER) or column_for(cell))


def find(rows: list[Row]) -> tuple[int, Row] | None:
    """The headings and their position. Failing a heading for names, a grid's shape tells."""
    top = list(enumerate(rows[:HEADROOM]))
    named = [
        (position, row)
        for position, row in top
        if len(row.cells) > 1 and NAMING & set(map(column_for, row.cells.values()))
    ]
    if named:
        return max(named, key=lambda found: sum(map(is_heading, found[1].cells.values())))
    for (position, row), (_next, below) in pairwise(top):
        texts = [i for i, cell in below.cells.items() if not (is_figure(cell) or is_empty(cell))]
        if len(texts) == 1 and len(below.cells) > 1 and texts[0] < max(row.cells):
            corner = row.cells.get(texts[0], "")
            others = (cell for index, cell in row.cells.items() if index != texts[0])
            # Else it is the first player's row, in a grid that has no headings.
            if not corner or holds(corner) or not all(is_figure(c) or is_empty(c) for c in others):
                return position, Row(row.number, row.cells | {texts[0]: "Name"})
    return None
