"""Reading levels that are in columns under a row of headings."""

import re
from collections.abc import Mapping

from engine.stakes import AnteKind
from engine.translation import gettext as _
from spreadsheets import amounts
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row, brief, fold, is_blank, words_of
from spreadsheets.sections import Section
from tournaments.rules.structure import FLAGS
from tournaments.setup.files.drafts import Draft, chips_in
from tournaments.setup.files.level_headings import STAKES, is_level_number, unit_of
from tournaments.setup.files.remarks import Remarks, ante_kind_in, betting_in, game_in, read_remarks
from tournaments.setup.files.typed_levels import read_typed, remark_draft

Values = Mapping[str, str]  # a row's cells, by role

_NO = frozenset({"no", "n", "false", "0", "nein", "non", "no ante"})
_YES = frozenset({"yes", "y", "x", "true", "1", "ja", "oui", "si", "✓", "✔"})
_IN_WORDS = ("level", "notes", "game")
_ANTES = {
    "ante": None,
    "big_blind_ante": AnteKind.BIG_BLIND,
    "button_ante": AnteKind.BUTTON,
    "player_ante": AnteKind.EVERY_PLAYER,
}
_BY_BIG_BLIND = re.compile(r"\(?\b(?:bba?|big[ _]blind)(?: ante)?\b\)?")
_TOTAL = re.compile(r"(?:grand |sub)?totals?\b|sum\b|summe\b|gesamt", re.IGNORECASE)


def read_under(section: Section, row: Row) -> Draft:
    values = {role: cell for role, cell in section.values(row).items() if not is_blank(cell)}
    # A remark may run on through the columns of the blinds, as in “Chip race”, “25 to 100”.
    remarks = read_remarks(_words(section, row, (*_IN_WORDS, *STAKES, *_ANTES, "break")))
    if _TOTAL.match(row.text):
        return Draft(row, Remarks())
    if len(row.cells) == 1 and " " in row.text:
        draft, values = read_typed(row), {}
    elif _is_playing_level(values, remarks):
        draft = _playing_level(row, _words(section, row, ("level", "notes")), values)
    else:
        remarks.lengths += read_remarks(_words(section, row, ("length", "time"))).lengths
        draft = remark_draft(row, remarks)
        remarks.is_break |= _is_set(values.get("break", "")) and not remarks.marks_a_row
        remarks.is_break |= read_remarks(_words(section, row, ("length", "time"))).is_break
    for role in _ANTES.keys() & section.column_of.keys():
        draft.ante_kind = draft.ante_kind or _ANTES[role]
    draft.note = values.get("note", "")
    _read_length(draft, section, values)
    _read_marks(draft.remarks, values)
    if not (draft.blinds or draft.remarks.is_break or draft.remarks.marks_a_row):
        draft.may_be_break = "length" in values and not values.get("level", "").isdigit()
    return draft


def _words(section: Section, row: Row, roles: tuple[str, ...]) -> str:
    cells = ((section.roles[column], cell) for column, cell in row.cells.items())
    text = "".join(
        f" {cell}" if role in STAKES else f" | {cell}"
        for role, cell in cells
        if role in roles and fold(cell) not in _YES | _NO - {"0"}
    )
    return text.lstrip(" |")


def _is_playing_level(values: Values, remarks: Remarks) -> bool:
    label = values.get("level", "")
    stakes = [values[role] for role in STAKES if values.get(role, "0") != "0"]
    figures = [cell for cell in stakes if amounts.chips(cell) or amounts.blinds(cell)]
    if remarks.is_break or remarks.marks_a_row or _is_set(values.get("break", "")):
        if read_remarks(label).is_break and not label[0].isdigit():
            return False
        return len(figures) > 1 or any(map(amounts.blinds, figures))
    # A level with a typo still counts as a level, so that it is refused and not silently skipped.
    is_numbered, is_worded = is_level_number(label), re.fullmatch(r"\D+", label)
    if len(blinds := list(filter(None, map(amounts.chips, figures)))) == 2 and is_worded:
        return amounts.are_usual(*blinds)  # a price list may follow, as in “Rebuy, 20, 5000”
    if figures or (stakes and is_numbered):
        return True
    return bool(stakes) and all(cell[0].isdigit() and " " not in cell for cell in stakes)


def _playing_level(row: Row, words: str, values: Values) -> Draft:
    draft = Draft(row, read_remarks(words), game=values.get("game") or game_in(words) or None)
    draft.limits, draft.bring_in = _limits(row, values), chips_in(row, values.get("bring_in", "0"))
    small_blind, big_blind, *ante = _blinds(draft, values)
    draft.blinds, draft.ante = (small_blind, big_blind), sum(ante)
    _read_ante(draft, big_blind, values)
    draft.ante_kind = draft.ante_kind or ante_kind_in(words)
    about_the_game = " | ".join([words, values.get("game", ""), values.get("limits", "")])
    draft.betting = betting_in(about_the_game, on_a_level=True)
    if _is_set(pause := values.get("break", "")):
        draft.remarks.is_break = True
        lengths = read_remarks(pause).lengths or re.findall(r"\d[\d:]*", pause)
        draft.remarks.lengths = [] if fold(pause) in _YES else lengths
    return draft


def _limits(row: Row, values: Values) -> tuple[int, ...]:
    if bets := [chips_in(row, values[role]) for role in ("small_bet", "big_bet") if role in values]:
        return (
            tuple(bets)
            if len(bets) == 2
            else tuple(amounts.blinds(values.get("limits", "")) or bets)
        )
    return tuple(amounts.blinds(values.get("limits", "")) or ())


def _blinds(draft: Draft, values: Values) -> list[int]:
    row = draft.row
    if draft.limits and values.keys().isdisjoint(("small_blind", "big_blind", "blinds")):
        is_stud = draft.bring_in or re.search(r"stud|razz", fold(draft.game or ""))
        return [0, 0] if is_stud else [draft.limits[0] // 2, draft.limits[0]]
    if "big_blind" in values and "small_blind" in values:
        return [chips_in(row, values["small_blind"]), chips_in(row, values["big_blind"])]
    if "blinds" in values:
        stakes = amounts.blinds(re.sub(r" ?\(([^()]*)\)$", r"/\1", values["blinds"]))
        if stakes and len(stakes) <= 3:
            return stakes
        message = _(
            "Row {row}: “{text}” is not a small and a big blind. Write them like 100/200; "
            "if a spreadsheet turns that into a date, format the column as text."
        )
    elif "big_blind" in values:
        message = _("Row {row}: “{text}” has no small blind. Put it, or 0, under the heading SB.")
    else:
        message = _("Row {row}: “{text}” has no big blind. Put it under the heading BB.")
    raise Unreadable(message.format(row=row.number, text=brief(values.get("blinds", row.text))))


def _read_ante(draft: Draft, big_blind: int, values: Values) -> None:
    for role, kind in _ANTES.items():
        cell = values.get(role, "")
        if not _is_set(cell):
            continue
        figure, by_big_blind = _BY_BIG_BLIND.subn("", fold(cell))
        if not figure.strip() or (
            kind in (AnteKind.BIG_BLIND, AnteKind.BUTTON) and figure in _YES - {"1", "x"}
        ):
            ante = big_blind
        else:
            ante = chips_in(draft.row, figure if by_big_blind else cell)
        if draft.ante and ante and ante != draft.ante:
            raise Unreadable(
                _("Row {row} has two antes, {one:,} and {other:,}. Keep one.").format(
                    row=draft.row.number, one=draft.ante, other=ante
                )
            )
        if ante:
            draft.ante, draft.ante_kind = ante, AnteKind.BIG_BLIND if by_big_blind else kind
    if stated := " ".join(words_of(values.get("ante_kind", ""))):
        draft.ante_kind = ante_kind_in(f"{stated} ante") or draft.ante_kind


def _read_length(draft: Draft, section: Section, values: Values) -> None:
    for role in ("length", "time", *([] if draft.blinds else ["break"])):
        cell = values.get(role, "")
        if draft.blinds is None:
            cell = cell if cell[:1].isdigit() and cell != "0" else ""
            if role == "time" and draft.remarks.lengths:
                continue
            if read_remarks(cell).is_break or (role == "break" and cell in _YES):
                continue
        if cell:
            draft.length, draft.may_be_start_time = cell, role == "time"
            draft.unit = unit_of(section.headings.get(section.column_of[role], ""))
            return


def _read_marks(remarks: Remarks, values: Values) -> None:
    remarks.flags |= {flag for flag in FLAGS if _is_set(values.get(flag, ""))}
    if _is_set(cell := values.get("colour_up", "")):
        listed = re.sub(r"(?<=\d)(?:; ?| (?=[1-9]))", " & ", cell)
        remarks.colour_up = read_remarks(f"colour up {listed}").colour_up


def _is_set(cell: str) -> bool:
    return not is_blank(cell) and fold(cell) not in _NO
