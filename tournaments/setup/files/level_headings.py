"""The roles of a structure's columns, from headings in several languages."""

import re
from collections.abc import Sequence

from engine.translation import gettext_lazy as _
from spreadsheets import amounts
from spreadsheets.grid import Roles
from spreadsheets.rows import Row, Table, is_blank, words_of
from spreadsheets.sections import Headings, mostly
from tournaments.setup.files.lengths import unit_named

ROLES = {
    "level": _("Level"),
    "small_blind": _("Small blind"),
    "big_blind": _("Big blind"),
    "blinds": _("Both blinds"),
    "limits": _("Limits"),
    "small_bet": _("Small bet"),
    "big_bet": _("Big bet"),
    "bring_in": _("Bring-in"),
    "ante": _("Ante"),
    "big_blind_ante": _("Big blind ante"),
    "button_ante": _("Button ante"),
    "player_ante": _("Everyone’s ante"),
    "ante_kind": _("Ante paid by"),
    "length": _("Length"),
    "time": _("Length or start time"),
    "break": _("Break"),
    "game": _("Game"),
    "colour_up": _("Colour up"),
    # These four are named after a Level's fields.
    "ends_registration": _("Registration closes"),
    "ends_rebuys": _("Rebuys end"),
    "pause_after": _("Clock pauses"),
    "end_of_day": _("Day ends"),
    "note": _("Note on the clock"),
    "notes": _("Levels or notes in words"),
}
STAKES = ("small_blind", "big_blind", "blinds", "limits", "small_bet", "big_bet")

# Written without spaces, accents or units.
_VOCABULARY = {
    "level": """level levels lvl lv lev levelno levelnumber blindlevel blindlevels round rounds no
        nr stufe runde niveau nivel livello ronde уровень""",
    "small_blind": """sb small smallblind smallblinds smblind littleblind kleinerblind petiteblind
        petiteblinde pb ciegapequena ciegachica piccolobuio kleineblind мб""",
    "big_blind": """bb big bigblind bigblinds largeblind grosserblind grosseblind grosseblinde
        ciegagrande grandebuio groteblind бб""",
    "blinds": """blinds blind sbbb smallbig blindssbbb smallblindbigblind smallbigblind sbbbante
        blindsante blindes ciegas bui блайнды""",
    "limits": "limits bettinglimits stakes",
    "small_bet": "smallbet lowlimit completion complete",
    "big_bet": "bigbet highlimit",
    "bring_in": "bringin lowcard",
    "ante": "ante antes anteamount анте",
    "big_blind_ante": "bbante bbantes bba bigblindante antebb antebigblind",
    "button_ante": "buttonante btnante antebutton",
    "player_ante": """playerante anteperplayer anteeach anteeachplayer anteeveryplayer
        traditionalante""",
    "ante_kind": "antekind antetype antepaidby",
    "length": "length duration leveltime dauer lange duree duracion duracao durata duur",
    "time": "time clock zeit temps tiempo tempo tijd время",
    "break": "break breaks isbreak breakafter breaklength pause pausa pauze descanso",
    "game": "game gametype betting variant limit spiel jeu juego",
    "colour_up": "colourup colorup chiprace chipup raceoff removechips chipsremoved",
    "notes": "notes note comment comments remarks remark type kind info description",
    "note": "clocknote noteontheclock",
    "ends_registration": "endsregistration endofregistration registrationends",
    "ends_rebuys": "endsrebuys endofrebuys rebuysend",
    "pause_after": "pauseafter",
    "end_of_day": "endofday endsday",
}
_HEADINGS = {word: role for role, words in _VOCABULARY.items() for word in words.split()}
_OF_A_LEVEL = re.compile(r"^(?:per)?(?:level|round|runden?|stufen?)")
_SPACED_CELL = re.compile(r"\S+(?: (?:min\w*|h|hrs?|hours?|0\d\d)\b)*", re.IGNORECASE)
_SPACED_BLINDS = re.compile(r"(?<!\S)(\S+) [-/–] (?=(\S+))")


def role_of(heading: str) -> str | None:
    words = words_of(heading) if len(heading) <= 60 else []
    key = "".join(word for word in words if not unit_named(word) and word not in ("in", "chips"))
    role = _HEADINGS.get("".join(words)) or _HEADINGS.get(key)
    if _HEADINGS.get(rest := _OF_A_LEVEL.sub("", key)) == "length" or (
        unit_of(heading) and not rest
    ):
        return "length"
    if unit_of(heading):
        return role if role in ("time", "break") else None
    return "level" if heading.strip() == "#" else role


def unit_of(heading: str) -> int | None:
    """The seconds that a bare figure counts in, under a heading such as “Length (min)”."""
    return next(filter(None, map(unit_named, words_of(heading[:60]))), None)


def is_level_number(cell: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?:level |l)?\d+\.?", cell))


def is_headings(row: Row) -> bool:
    """Whether the row names the blinds and at least one other column."""
    roles = list(filter(None, map(role_of, row.cells.values())))
    figures = sum(cell[0].isdigit() for cell in row.cells.values())
    return len(roles) > 1 and figures < 2 and not set(roles).isdisjoint(STAKES)


def guess_roles(headings: Headings, rows: Sequence[Row]) -> Roles:
    roles = {column: role for column, text in headings.items() if (role := role_of(text))}
    if 0 not in headings and "level" not in roles.values() and mostly(is_level_number, rows, 0):
        roles[0] = "level"
    for column, role in list(roles.items()):
        if role == "game" and mostly(amounts.blinds, rows, column):
            roles[column] = "limits"
        # One heading may be merged over the two columns of blinds.
        if role == "blinds" and column + 1 not in headings and mostly(amounts.chips, rows, column):
            roles |= {column: "small_blind", column + 1: "big_blind"}
    return roles


def split_on_spaces(table: Table) -> None:
    """Text copied from a PDF has single spaces both between its columns and inside them."""
    headings: list[str] = []
    for position, row in enumerate(table.rows):
        if len(row.cells) > 1:
            headings = list(row.cells.values()) if is_headings(row) else headings
        elif is_headings(split := _row(row, _spaced_headings(row.text.split()[:40]))):
            table.rows[position], headings = split, list(split.cells.values())
        elif headings:
            has_pairs = {"blinds", "limits"}.intersection(map(role_of, headings))
            cells = _SPACED_CELL.findall(
                _SPACED_BLINDS.sub(_join, row.text) if has_pairs else row.text
            )
            if len(cells) == len(headings) and all(c[0].isdigit() or is_blank(c) for c in cells):
                table.rows[position] = _row(row, cells)


def _row(row: Row, cells: Sequence[str]) -> Row:
    return Row(row.number, dict(enumerate(cells)))


def _join(match: re.Match[str]) -> str:
    """The dash joins the blinds in “100 - 200”, and stands for no ante in “1 - 100”."""
    pair = amounts.blinds(f"{match[1]}/{match[2]}")
    return f"{match[1]}/" if pair and amounts.are_usual(*pair[:2]) else match[0]


def _spaced_headings(words: Sequence[str]) -> list[str]:
    headings: list[str] = []
    while words:
        runs = (" ".join(words[:size]) for size in (3, 2, 1))
        if not (heading := next((run for run in runs if _is_one_heading(run, headings)), "")):
            return []
        headings.append(heading)
        words = words[heading.count(" ") + 1 :]
    return headings


def _is_one_heading(text: str, earlier: Sequence[str]) -> bool:
    role, first = role_of(text), role_of(text.split()[0])
    if role is None or " " not in text:
        return role is not None
    if role == "big_blind_ante":
        # “SB BB Ante” is three columns, and “Level BB Ante Blinds” is three as well.
        return first != "ante" and not (earlier and role_of(earlier[-1]) == "small_blind")
    if role == "length" and unit_of(text):
        return first != "level"
    return role != "blinds" or "/" in text
