"""The roles of the columns in a spreadsheet of results.

A column is taken for a night only if its heading names one, as “Week 3”, “March” and a date do.
"""

import re
from collections.abc import Sequence

from engine.translation import gettext_lazy as _
from leagues.files.cells import is_date, is_figure, months_in
from players.files import headings as roster
from spreadsheets.grid import Roles
from spreadsheets.rows import Row, words_of
from spreadsheets.sections import Headings, mostly

_OF_A_PERSON = {
    role: label for role, label in roster.ROLES.items() if role not in ("country", "notes")
}
ROLES = _OF_A_PERSON | {
    "night": _("Name of the night"),
    "date": _("Date"),
    "place": _("Place"),
    "points": _("Points"),
    "knockouts": _("Knockouts"),
    "won": _("Winnings"),
    "entries": _("Entries"),
    "buy_in": _("Buy-in"),
    "night_place": _("Places of a night"),
    "night_points": _("Points of a night"),
    "night_figures": _("Places or points of a night"),
    "night_knockouts": _("Knockouts of a night"),
    "night_won": _("Winnings of a night"),
}
RESULTS = ("place", "points", "knockouts", "won")
OF_ONE_NIGHT = tuple(role for role in ROLES if role.startswith("night_"))

# Written without spaces or accents. English, and some German, French, Spanish and Dutch.
_VOCABULARY = {
    "night": """night week wk event game round tournament tourney match matchday leg session
        spieltag runde turnier abend woche manche tournoi semaine soiree jornada semana torneo
        ronde toernooi avond vecka""",
    "date": "date day playedon dateplayed eventdate gamedate datum fecha data",
    "place": """place placing pl position pos finish finished finishingposition finishposition
        finishingplace finishplace finalposition rank ranking result platz platzierung rang
        classement puesto posicion plaats""",
    "points": "points point pts score leaguepoints pointsearned punkte puntos punten",
    "knockouts": "knockouts knockout kos ko eliminations elims hits kills",
    "won": "prize prizes winnings won payout prizemoney moneywon gewinn gains premio prijs",
    "entries": """entries entrants players field fieldsize runners numberofplayers noofplayers
        totalplayers totalentries playercount""",
    "buy_in": "buyin entryfee startgeld",
}
_HEADINGS = {word: role for role, words in _VOCABULARY.items() for word in words.split()}
_NIGHT_WORD = "|".join([*_VOCABULARY["night"].split(), "day", "[wgrent]", "rd", "evt"])
_NUMBERED_NIGHT = re.compile(rf"(?:^| )(?:{_NIGHT_WORD}) ?(?:no )?\d{{1,3}}\b|^\d{{1,3}}(?: 0+)?$")
_DAY_AND_MONTH = re.compile(r"\d\d?[./]\d\d?\.?")
_TOTAL = re.compile(
    r"(?:grand|season)?(?:points?)?(?:totals?|overall)(?:points|pts)?|sum|gesamt|summe|totaal|totale"
)
_NO_NIGHT = re.compile(
    r"\b(?:\w*totals?|overall|sum|gesamt|standings?|leaderboard|year|ytd|as of|best|worst|top"
    r"|drop\w*|avg|average|bonus|after|re ?buys?|add ?ons?|buy ?ins?|cash\w*|profit|net|paid|fees?"
    r"|bount(?:y|ies)|chips|rank|updated|printed)\b|^season$"
)
_RANGE = re.compile(r"(?i)(?:^|[a-z] ?)\d+ ?(?:[-–]|to) ?[a-z]* ?\d+$")


def result_role_of(heading: str) -> str | None:
    key = roster.key_of(heading)
    is_night = _HEADINGS.get(re.sub(r"(?:name|no|nr|number)$", "", key)) == "night"
    return "night" if is_night else _HEADINGS.get(key)


def role_of(heading: str) -> str | None:
    role = roster.role_of(heading)
    return role if role in _OF_A_PERSON else result_role_of(heading)


def is_total(heading: str) -> bool:
    return bool(_TOTAL.fullmatch(roster.key_of(heading)))


def is_a_summary(heading: str) -> bool:
    return bool(_NO_NIGHT.search(" ".join(words_of(heading))))


def names_a_night(heading: str) -> bool:
    if is_date(heading) or _DAY_AND_MONTH.fullmatch(heading):
        return not is_a_summary(heading)
    is_numbered = _NUMBERED_NIGHT.search(" ".join(words_of(heading))) or re.search(r"#\d", heading)
    is_one = (is_numbered or months_in(heading) == 1) and not _RANGE.search(heading)
    return bool(is_one) and not is_a_summary(heading)


def split_heading(heading: str) -> tuple[str, str]:
    """Split “Week 1 points” into the night and the role. “Week 1” has `night_figures`."""
    for word, _space, night in (heading.rpartition(" ")[::-1], heading.partition(" ")):
        if night and (role := result_role_of(word.strip("()"))) in RESULTS:
            return night.strip(" -–:"), f"night_{role}"
    return heading, "night_figures"


def _night_columns(headings: Headings, nights: Sequence[int]) -> Roles:
    """Beside “Week 1”, a heading such as “Week 1 fee” is about that night, and is not another."""
    split = {column: split_heading(heading) for column, heading in headings.items()}
    found = {
        column: (night, role)
        for column, (night, role) in split.items()
        if names_a_night(night) or (column in nights and not is_a_summary(night))
    }
    labels = {night for night, _role in found.values()}
    return {
        column: role
        for column, (night, role) in found.items()
        if not any(night.startswith(f"{label} ") for label in labels)
    }


def guess_roles(headings: Headings, rows: Sequence[Row], nights: Sequence[int] = ()) -> Roles:
    """`nights` are the columns that another row of the file shows to be nights."""
    own = {n: role for n, text in headings.items() if (role := result_role_of(text))}
    # “Players” may head the players' names, or how many there were.
    own = {n: role for n, role in own.items() if role != "entries" or mostly(is_figure, rows, n)}
    people = roster.guess_roles({n: text for n, text in headings.items() if n not in own}, rows)
    people = {n: role for n, role in people.items() if role in _OF_A_PERSON}
    if roster.NAMING.isdisjoint(people.values()):
        columns = {column for row in rows[:10] for column in row.cells} - own.keys()
        worded = [column for column in columns if mostly(lambda c: not is_figure(c), rows, column)]
        people |= {worded[0]: "name"} if len(worded) == 1 else {}
    if {"place", "points"} & {*own.values()} and {"night", "date"} & {*own.values()}:
        return people | own
    others = {n: text for n, text in headings.items() if n not in people and n not in own}
    if by_night := _night_columns(others, nights):
        return people | by_night  # any Rank or Points column is then the season's
    totals = [column for column, text in headings.items() if is_total(text)]
    if len(totals) == 1 and {"place", "points"}.isdisjoint(own.values()):
        own |= {totals[0]: "points"}  # standings that are carried over
    return people | own
