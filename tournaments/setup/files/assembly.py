"""Turning drafts into levels, and applying each remark to the level or break that it follows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine.stakes import AnteKind, Betting
from engine.translation import gettext as _
from spreadsheets.amounts import AMOUNT, BETWEEN_BLINDS, are_usual
from spreadsheets.errors import Unreadable
from spreadsheets.grid import Grid
from spreadsheets.rows import Row, brief
from tournaments.rules import structure
from tournaments.rules.structure import MAX_ROWS, Level
from tournaments.setup.files.captions import apply_captions
from tournaments.setup.files.drafts import Draft, unclear_level
from tournaments.setup.files.lengths import seconds_in

_PAIR = re.compile(rf"({AMOUNT}){BETWEEN_BLINDS}({AMOUNT})")
_BLINDS = re.compile(rf"{AMOUNT} ?/ ?\W?{AMOUNT}")
_LEVEL_NUMBER = re.compile(r"(?:level |lvl |l)?\d", re.IGNORECASE)


def assemble(drafts: Sequence[Draft], grid: Grid) -> list[Level]:
    return _Builder(grid).build(drafts)


def too_many_rows(row: Row) -> Unreadable:
    return Unreadable(
        _("Row {row}: a structure can have at most {most} rows. Remove the rest.").format(
            row=row.number, most=MAX_ROWS
        )
    )


class _Builder:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._warnings = grid, grid.warnings
        self._levels: list[Level] = []
        self._rows: list[Row] = []

    def build(self, drafts: Sequence[Draft]) -> list[Level]:
        captions = apply_captions(drafts)
        playing = [draft.row.number for draft in drafts if draft.blinds]
        marks = []
        for draft in drafts:
            if draft.blinds:
                self._add_level(draft, *draft.blinds)
            if self._is_break_here(draft):
                self._add_break(draft)
            elif draft.may_be_break and playing[0] < draft.row.number < playing[-1]:
                self._add_break(draft)
                self._warnings.add(
                    _("Row {row} has a length but no blinds, so it was read as a break."),
                    row=draft.row.number,
                )
            elif draft.remarks.is_break:
                self._warn_not_applied(draft.row)
            elif not (draft.blinds or draft.remarks.marks_a_row or draft.row.number in captions):
                self._skip_row(draft.row, playing[0], playing[-1])
            elif not (draft.blinds or draft.remarks.marks_a_row) and _BLINDS.search(draft.row.text):
                message = _("Row {row} was read as a note, and not as a level: “{text}”.")
                self._warnings.add(message, row=draft.row.number, text=brief(draft.row.text))
            is_read = draft.blinds or draft.remarks.is_break or draft.remarks.marks_a_row
            if is_read and draft.remarks.unread and draft.row.number >= playing[0]:
                self._warnings.add(
                    _("Row {row}: the words “{text}” were not applied."),
                    row=draft.row.number,
                    text=brief(" ".join(draft.remarks.unread)),
                )
            if draft.remarks.marks_a_row:
                marks.append((draft, len(self._levels) - 1))
        for draft, position in marks:
            self._apply_remarks(draft, position)
        self._warn_of_missing_lengths()
        return self._levels

    def _add_level(self, draft: Draft, small_blind: int, big_blind: int) -> None:
        ante = draft.ante or 0
        stated = (draft.ante_kind if big_blind else None) if ante else AnteKind.BIG_BLIND
        level = Level(
            seconds=self._seconds(draft.length, draft.unit, draft.row),
            small_blind=small_blind,
            big_blind=big_blind,
            ante=ante,
            ante_kind=stated or structure.likely_ante_kind(ante, big_blind),
            betting=draft.betting or Betting.NO_LIMIT,
            game=draft.game or "",
            limits=draft.limits,
            bring_in=draft.bring_in,
            note=draft.note,
        )
        self._append(level.tidied(), draft.row)
        if big_blind and not are_usual(small_blind or big_blind, big_blind, ante):
            self._warnings.add(
                _("Row {row}: blinds of {small:,} / {big:,} with an ante of {ante:,} look odd."),
                row=draft.row.number,
                small=small_blind,
                big=big_blind,
                ante=ante,
            )

    def _is_break_here(self, draft: Draft) -> bool:
        remarks = draft.remarks
        # Time set aside for a colour-up is a break, whatever the file calls it.
        timed = remarks.colour_up is not None and not draft.blinds and bool(draft.length)
        played = sum(not level.is_break for level in self._levels)
        return (remarks.is_break or timed) and remarks.level in (None, played)

    def _add_break(self, draft: Draft) -> None:
        if draft.blinds:
            seconds = self._seconds("".join(draft.remarks.lengths[-1:]), None, draft.row)
        else:
            seconds = self._seconds(draft.length, draft.unit, draft.row)
        self._append(
            Level(seconds=seconds, is_break=True, note=draft.note * (not draft.blinds)), draft.row
        )

    def _seconds(self, length: str, unit: int | None, row: Row) -> int:
        return seconds_in(length, unit, row.number, self._warnings) if length else 0

    def _append(self, level: Level, row: Row) -> None:
        if len(self._levels) == MAX_ROWS:
            raise too_many_rows(row)
        _check(level, row)
        self._levels.append(level)
        self._rows.append(row)

    def _skip_row(self, row: Row, first_level: int, last_level: int) -> None:
        """Skip a row that says nothing usable, but refuse one that looks like a mistyped level."""
        like_a_level = _PAIR.search(row.text) or _LEVEL_NUMBER.match(row.text)
        if like_a_level and first_level < row.number < last_level:
            raise unclear_level(row)
        is_title = row.number < first_level and len(re.findall(AMOUNT, row.text)) < 2
        self._grid.drop(row, is_title and not re.search(r"(?i)break|\d ?[/-]", row.text))

    def _apply_remarks(self, draft: Draft, position: int | None) -> None:
        """Set a remark's flags and colour-up on the row at `position`, or on a level it names."""
        remarks, row = draft.remarks, draft.row
        if remarks.level is not None and not remarks.is_break:
            position = structure.position_of(self._levels, remarks.level)
        elif remarks.elsewhere:
            position = None
        if position is None or position < 0:
            self._warn_not_applied(row)
            return
        if remarks.colour_up == ():
            self._warnings.add(
                _("Row {row} does not give the value of the chips to colour up."), row=row.number
            )
        level = self._levels[position]
        changes: dict[str, Any] = dict.fromkeys(remarks.flags, True)
        changes["colour_up"] = tuple(sorted({*level.colour_up, *(remarks.colour_up or ())}))
        self._levels[position] = replace(level, **changes)
        _check(self._levels[position], row)
        for flag in remarks.flags & {"ends_registration", "ends_rebuys"}:
            if sum(getattr(level, flag) for level in self._levels) > 1:
                raise Unreadable(
                    _(
                        "Row {row}: “{text}” ends what another row has already ended. "
                        "Registration and rebuys can each end once, so remove one of the two."
                    ).format(row=row.number, text=brief(row.text))
                )

    def _warn_not_applied(self, row: Row) -> None:
        self._warnings.add(
            _("Row {row}: “{text}” was not applied. Set it on the right level yourself."),
            row=row.number,
            text=brief(row.text),
        )

    def _warn_of_missing_lengths(self) -> None:
        rows = [
            row for row, level in zip(self._rows, self._levels, strict=True) if not level.seconds
        ]
        if len(rows) == len(self._levels):
            self._warnings.add(_("The file does not say how long the levels are."))
        elif rows:
            numbers = brief(", ".join(str(row.number) for row in rows))
            self._warnings.add(_("These rows give no length: {rows}."), rows=numbers)


def _check(level: Level, row: Row) -> None:
    # A missing length is no fault yet: the director supplies it after the preview.
    if fault := structure.fault_in(replace(level, seconds=level.seconds or 1)):
        raise Unreadable(
            _("Row {row}: {fault} Correct “{text}”.").format(
                row=row.number, fault=fault, text=brief(row.text)
            )
        )
