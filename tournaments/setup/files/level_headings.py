"""Recognising the column headings in a structure file, in several languages."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engine.translation import gettext as _
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row, brief, words_of
from tournaments.setup.files.lengths import unit_named


class Column(Enum):
    LEVEL = auto()
    SMALL_BLIND = auto()
    BIG_BLIND = auto()
    BLINDS = auto()
    ANTE = auto()
    BIG_BLIND_ANTE = auto()
    PLAYER_ANTE = auto()
    ANTE_KIND = auto()
    LENGTH = auto()
    TIME = auto()  # a length in some files, the time of day in others
    BREAK = auto()
    GAME = auto()
    COLOUR_UP = auto()
    NOTES = auto()
    UNUSED = auto()
    # These four are named after a Level's fields.
    ENDS_REGISTRATION = auto()
    ENDS_REBUYS = auto()
    PAUSE_AFTER = auto()
    END_OF_DAY = auto()


# Written without spaces, accents or units.
_VOCABULARY = {
    Column.LEVEL: """level levels lvl lv lev levelno levelnumber blindlevel blindlevels round rounds
        no nr stufe runde niveau nivel livello ronde уровень""",
    Column.SMALL_BLIND: """sb small smallblind smallblinds smblind littleblind kleinerblind
        petiteblind petiteblinde pb ciegapequena ciegachica piccolobuio kleineblind мб""",
    Column.BIG_BLIND: """bb big bigblind bigblinds largeblind grosserblind grosseblind grosseblinde
        ciegagrande grandebuio groteblind бб""",
    Column.BLINDS: """blinds blind sbbb smallbig blindssbbb smallblindbigblind smallbigblind
        sbbbante blindsante blindes ciegas bui блайнды""",
    Column.ANTE: "ante antes anteamount анте",
    Column.BIG_BLIND_ANTE: "bbante bbantes bba bigblindante antebb antebigblind buttonante",
    Column.PLAYER_ANTE: """playerante anteperplayer anteeach anteeachplayer anteeveryplayer
        traditionalante""",
    Column.ANTE_KIND: "antekind antetype antepaidby",
    Column.LENGTH: """length duration levellength levelduration leveltime roundlength dauer duree
        duracion duracao durata duur""",
    Column.TIME: "time clock zeit temps tiempo tempo tijd время",
    Column.BREAK: "break breaks isbreak breakafter breaklength pause pausa pauze descanso",
    Column.GAME: "game gametype betting variant limit spiel jeu juego",
    Column.COLOUR_UP: "colourup colorup chiprace chipup raceoff removechips chipsremoved",
    Column.NOTES: "notes note comment comments remarks remark type kind info description",
    Column.UNUSED: """start starts starttime startsat end endtime elapsed elapsedtime total
        totaltime runningtime cumulative day""",
    Column.ENDS_REGISTRATION: "endsregistration endofregistration registrationends",
    Column.ENDS_REBUYS: "endsrebuys endofrebuys rebuysend",
    Column.PAUSE_AFTER: "pauseafter",
    Column.END_OF_DAY: "endofday endsday",
}
_HEADINGS = {word: column for column, words in _VOCABULARY.items() for word in words.split()}
_TIMED = (Column.LENGTH, Column.TIME, Column.BREAK, Column.UNUSED)
BLIND_COLUMNS = (Column.SMALL_BLIND, Column.BIG_BLIND, Column.BLINDS)
_ONLY_ONCE = (*BLIND_COLUMNS, Column.ANTE, Column.BIG_BLIND_ANTE)


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    column: Column | None
    unit: int | None = None


Headings = dict[int, Heading]


def heading_for(cell: str) -> Heading:
    words = words_of(cell) if len(cell) <= 60 else []
    units = [unit for word in words if (unit := unit_named(word))]
    key = "".join(word for word in words if not unit_named(word) and word not in ("in", "chips"))
    column = _HEADINGS.get("".join(words)) or _HEADINGS.get(key)
    if cell.strip() == "#":
        return Heading(cell, Column.LEVEL)
    if not units:
        return Heading(cell, column)
    if key in ("", "level", "perlevel"):
        column = Column.LENGTH
    return Heading(cell, column if column in _TIMED else None, units[0])


def is_heading(cell: str) -> bool:
    return heading_for(cell).column is not None


def headings_in(row: Row) -> Headings | None:
    """The row's headings, if it names the blinds and at least one other column."""
    if len(row.cells) == 1:
        headings = _spaced_headings(row.text.split())
    else:
        headings = {index: heading_for(cell) for index, cell in row.cells.items()}
    columns = [heading.column for heading in headings.values() if heading.column]
    figures = sum(heading.text[0].isdigit() for heading in headings.values())
    if len(columns) < 2 or figures > 1 or set(columns).isdisjoint(BLIND_COLUMNS):
        return None
    for heading in headings.values():
        if heading.column in _ONLY_ONCE and columns.count(heading.column) > 1:
            raise Unreadable(
                _(
                    "Row {row} has the heading “{text}” twice. Keep one structure, with its "
                    "levels one below the other."
                ).format(row=row.number, text=brief(heading.text))
            )
    return headings


def _spaced_headings(words: Sequence[str]) -> Headings:
    """Text copied from a PDF has single spaces both between headings and inside them."""
    headings: list[Heading] = []
    while words:
        for size in (3, 2, 1):
            heading = heading_for(" ".join(words[:size]))
            if heading.column and (size == 1 or _belong_together(heading, words[0], headings)):
                break
        else:
            return {}
        headings.append(heading)
        words = words[size:]
    return dict(enumerate(headings))


def _belong_together(heading: Heading, first_word: str, earlier: Sequence[Heading]) -> bool:
    """Whether several words are one heading, and not a heading each."""
    if heading.column is Column.BIG_BLIND_ANTE:
        # “SB BB Ante” is three columns, and “Level BB Ante Blinds” is three as well.
        after_small_blind = bool(earlier) and earlier[-1].column is Column.SMALL_BLIND
        return not after_small_blind and first_word.lower() != "ante"
    if heading.column is Column.LENGTH and heading.unit:
        return heading_for(first_word).column is not Column.LEVEL
    return heading.column is not Column.BLINDS or "/" in heading.text
