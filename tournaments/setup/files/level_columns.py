"""Reading levels that are in columns under a row of headings."""

import re

from engine.stakes import AnteKind
from engine.translation import gettext as _
from spreadsheets import amounts
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row, Table, brief, fold, is_blank, words_of
from tournaments.rules.structure import FLAGS
from tournaments.setup.files.drafts import Draft, chips_in
from tournaments.setup.files.level_headings import BLIND_COLUMNS, Column, Headings
from tournaments.setup.files.remarks import Remarks, ante_kind_in, betting_in, read_remarks
from tournaments.setup.files.typed_levels import read_typed, remark_draft

Values = dict[Column, str]

_NO = frozenset({"no", "n", "false", "0", "nein", "non", "no ante"})
_YES = frozenset({"yes", "y", "x", "true", "1", "ja", "oui", "si", "✓", "✔"})
_TEXT_COLUMNS = (None, Column.LEVEL, Column.NOTES, Column.GAME)
_ANTES = {
    Column.ANTE: None,
    Column.BIG_BLIND_ANTE: AnteKind.BIG_BLIND,
    Column.PLAYER_ANTE: AnteKind.EVERY_PLAYER,
}
_BY_BIG_BLIND = re.compile(r"\(?\b(?:bba?|big[ _]blind)(?: ante)?\b\)?")
_SPACED_CELL = re.compile(r"\S+(?: (?:min\w*|h|hrs?|hours?|0\d\d)\b)*", re.IGNORECASE)
_SPACED_BLINDS = re.compile(r"(?<!\S)(\S+) [-/–] (?=(\S+))")
_TOTAL = re.compile(r"(?:grand |sub)?totals?\b|sum\b|summe\b|gesamt", re.IGNORECASE)


def read_under(headings: Headings, row: Row, table: Table) -> Draft:
    if len(row.cells) == 1 and " " in row.text:
        spread = _split_on_spaces(row, headings)
        if spread is None:
            return _with_ante_kind(read_typed(row), headings)
        row = spread
    values = _values(row, headings)
    remarks = read_remarks(" | ".join(row.cells.values()))
    if _TOTAL.match(row.text):
        return Draft(row, Remarks())
    if _is_playing_level(values, remarks):
        _check_no_extra_cells(row, headings, table)
        draft = _playing_level(row, headings, values)
    else:
        draft = remark_draft(row, remarks)
        if _is_set(values.get(Column.BREAK, "")) and not remarks.marks_a_row:
            remarks.is_break = True
    _read_length(draft, headings, values)
    _read_marks(draft.remarks, values)
    if not (draft.blinds or remarks.is_break or remarks.marks_a_row):
        label = values.get(Column.LEVEL, "")
        draft.may_be_break = Column.LENGTH in values and not label.isdigit()
    return draft


def _split_on_spaces(row: Row, headings: Headings) -> Row | None:
    """Split a row that has only single spaces between its columns, or None if it won't fit."""
    text = row.text
    if any(heading.column is Column.BLINDS for heading in headings.values()):
        text = _SPACED_BLINDS.sub(_join_blinds, text)
    cells = _SPACED_CELL.findall(text)
    if len(cells) != len(headings) or not all(
        cell[0].isdigit() or is_blank(cell) for cell in cells
    ):
        return None
    return Row(row.number, dict(zip(headings, cells, strict=True)))


def _join_blinds(match: re.Match[str]) -> str:
    """The dash joins the blinds in “100 - 200”, and stands for no ante in “1 - 100”."""
    pair = amounts.blinds(f"{match[1]}/{match[2]}")
    return f"{match[1]}/" if pair and amounts.are_usual(*pair[:2]) else match[0]


def _with_ante_kind(draft: Draft, headings: Headings) -> Draft:
    for heading in headings.values():
        if heading.column in _ANTES:
            draft.ante_kind = draft.ante_kind or _ANTES[heading.column]
    return draft


def _values(row: Row, headings: Headings) -> Values:
    values: Values = {}
    for index, cell in row.cells.items():
        heading = headings.get(index)
        if heading and heading.column and not is_blank(cell):
            values.setdefault(heading.column, cell)
            # One heading merged over the two columns of blinds.
            beside = row.cells.get(index + 1) if index + 1 not in headings else None
            if heading.column is Column.BLINDS and beside and amounts.chips(cell) is not None:
                values[Column.BLINDS] = f"{cell}/{beside}"
    return values


def _is_playing_level(values: Values, remarks: Remarks) -> bool:
    label = values.get(Column.LEVEL, "")
    stakes = [values[column] for column in BLIND_COLUMNS if values.get(column, "0") != "0"]
    figures = [cell for cell in stakes if amounts.chips(cell) or amounts.blinds(cell)]
    if remarks.is_break or remarks.marks_a_row or _is_set(values.get(Column.BREAK, "")):
        if read_remarks(label).is_break and not label[0].isdigit():
            return False
        return len(figures) > 1 or any(map(amounts.blinds, figures))
    # A level with a typo still counts as a level, so that it is refused and not silently skipped.
    is_numbered = bool(re.fullmatch(r"(?i)(?:level |l)?\d+\.?", label))
    if figures or (stakes and is_numbered):
        return True
    return bool(stakes) and all(cell[0].isdigit() and " " not in cell for cell in stakes)


def _check_no_extra_cells(row: Row, headings: Headings, table: Table) -> None:
    """An unquoted 1,000 in a comma-separated file pushes the rest of its row along."""
    beyond = [cell for index, cell in row.cells.items() if index > max(headings)]
    if table.separator == "," and any(cell[0].isdigit() for cell in beyond):
        raise Unreadable(
            _(
                "Row {row} has more values than there are headings: “{text}”. "
                "Write amounts without commas, like 1000."
            ).format(row=row.number, text=brief(",".join(row.cells.values())))
        )


def _playing_level(row: Row, headings: Headings, values: Values) -> Draft:
    words = " | ".join(
        cell
        for index, cell in row.cells.items()
        if index not in headings or headings[index].column in _TEXT_COLUMNS
    )
    draft = Draft(row, read_remarks(words))
    small_blind, big_blind, *ante = _blinds(row, values)
    draft.blinds, draft.ante = (small_blind, big_blind), sum(ante)
    _read_ante(draft, big_blind, values)
    draft.ante_kind = draft.ante_kind or ante_kind_in(words)
    draft.betting = betting_in(words, on_a_level=True)
    if _is_set(pause := values.get(Column.BREAK, "")):
        draft.remarks.is_break = True
        lengths = read_remarks(pause).lengths or re.findall(r"\d[\d:]*", pause)
        draft.remarks.lengths = [] if fold(pause) in _YES else lengths
    return _with_ante_kind(draft, headings)


def _blinds(row: Row, values: Values) -> list[int]:
    if Column.BLINDS in values and Column.BIG_BLIND not in values:
        text = re.sub(r" ?\(([^()]*)\)$", r"/\1", values[Column.BLINDS])
        stakes = amounts.blinds(text)
        if stakes and len(stakes) <= 3:
            return stakes
        raise Unreadable(
            _(
                "Row {row}: “{text}” is not a small and a big blind. Write them like 100/200; "
                "if a spreadsheet turns that into a date, format the column as text."
            ).format(row=row.number, text=brief(values[Column.BLINDS]))
        )
    for column, sentence in (
        (Column.BIG_BLIND, _("Row {row}: “{text}” has no big blind. Put it under the heading BB.")),
        (
            Column.SMALL_BLIND,
            _("Row {row}: “{text}” has no small blind. Put it, or 0, under the heading SB."),
        ),
    ):
        if column not in values:
            raise Unreadable(sentence.format(row=row.number, text=brief(row.text)))
    return [chips_in(row, values[Column.SMALL_BLIND]), chips_in(row, values[Column.BIG_BLIND])]


def _read_ante(draft: Draft, big_blind: int, values: Values) -> None:
    for column, kind in _ANTES.items():
        cell = values.get(column, "")
        if not _is_set(cell):
            continue
        figure, by_big_blind = _BY_BIG_BLIND.subn("", fold(cell))
        if not figure.strip() or (kind is AnteKind.BIG_BLIND and figure in _YES - {"1", "x"}):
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
    if stated := " ".join(words_of(values.get(Column.ANTE_KIND, ""))):
        draft.ante_kind = ante_kind_in(f"{stated} ante") or draft.ante_kind


def _read_length(draft: Draft, headings: Headings, values: Values) -> None:
    for column in (Column.LENGTH, Column.TIME, *([] if draft.blinds else [Column.BREAK])):
        cell = values.get(column, "")
        if draft.blinds is None:
            cell = cell if cell[:1].isdigit() and cell != "0" else ""
            if column is Column.TIME and draft.remarks.lengths:
                continue
            if read_remarks(cell).is_break or (column is Column.BREAK and cell in _YES):
                continue
        heading = next((h for h in headings.values() if h.column is column), None)
        if cell and heading:
            draft.length, draft.unit = cell, heading.unit
            draft.may_be_start_time = column is Column.TIME
            return


def _read_marks(remarks: Remarks, values: Values) -> None:
    remarks.flags |= {flag for flag in FLAGS if _is_set(values.get(Column[flag.upper()], ""))}
    if _is_set(cell := values.get(Column.COLOUR_UP, "")):
        listed = re.sub(r"(?<=\d)(?:; ?| (?=[1-9]))", " & ", cell)
        remarks.colour_up = read_remarks(f"colour up {listed}").colour_up


def _is_set(cell: str) -> bool:
    return not is_blank(cell) and fold(cell) not in _NO
