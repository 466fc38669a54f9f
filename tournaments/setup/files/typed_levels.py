"""Reading levels that have no headings, such as “100/200 ante 200 20 min”."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from engine.translation import gettext as _
from engine.translation import sentences
from spreadsheets import amounts
from spreadsheets.amounts import AMOUNT, BETWEEN_BLINDS, are_usual
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row, Warnings, brief
from tournaments.setup.files.drafts import Draft, chips_in, not_an_amount, unclear_level
from tournaments.setup.files.lengths import CLOCK, LENGTH
from tournaments.setup.files.remarks import (
    BIG_BLIND_ANTE,
    Remarks,
    ante_kind_in,
    betting_in,
    game_in,
    read_remarks,
    unknown_words,
    without_game,
)

_LONGEST_LEVEL = 240  # minutes
_MAX_GAPS = 6
_MAX_FIGURES = 12

_DATE = re.compile(r"\b(?:\d{4}-\d\d-\d\d|[0-3]?\d([./-])[0-3]?\d\1 ?20\d\d)\b")
_TIME_OF_DAY = re.compile(r"\b\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b")
_LABEL = re.compile(
    r"^\W*(?:(?:level|lvl|lv|l|round|stufe|niveau|nivel|livello)\.? ?#?\d{1,3}\b(?![/,.]\d)"
    r"|#\d{1,3}\b|\d{1,3}(?:[.:] |\))|\d{1,3} [-–] (?=[\d,.k]+(?:/| /|-\d)))"
)
_BLINDS = re.compile(rf"{AMOUNT}(?:{BETWEEN_BLINDS}{AMOUNT})+")
_ANTE = rf"(?:{BIG_BLIND_ANTE}|\bantes?(?![a-z]))"
_ANTES = [
    re.compile(rf"(?:{_ANTE}|\ba(?=[ :=]*\d)|\+)(?: of)?[ :=(]*({AMOUNT})"),
    re.compile(rf"({AMOUNT}) ?(?:{_ANTE}|a\b)"),
]
_GAP = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")
_NEGATIVE = re.compile(r"(?:^|[|/] ?|[a-z] )[-−]\d")
_NEXT_ON_THE_LINE = re.compile(rf"(?i)(?:, |; | \| | then )(?=[$€£t]?{_BLINDS.pattern}|break\b)")
_CAPTION_IN_FRONT = re.compile(rf"(?i)([^:/]*\b(?:levels|rounds)\b[^:/]*): ?(?=[$€£t]?{AMOUNT} ?/)")
_LENGTH_OF_EACH = re.compile(rf"(?i)[ ,(–-]{{1,4}}({LENGTH}) (?:each|per level|levels)\)?$")


def split_run_on(row: Row) -> list[Row]:
    """A row for each level and break on a line such as “25/50, 50/100, break”."""
    text = " | ".join(row.cells.values())
    if caption := _CAPTION_IN_FRONT.match(text):
        return [
            Row(row.number, {0: caption[1]}),
            *split_run_on(Row(row.number, {0: text[caption.end() :]})),
        ]
    if len(_BLINDS.findall(_DATE.sub("", re.sub(r"[$€£]", "", text.lower())))) < 2:
        return [row]
    each = _LENGTH_OF_EACH.search(text)
    parts = _NEXT_ON_THE_LINE.split(text[: each.start()] if each else text)
    if each:
        parts = [f"{part} {each[1]}" if _BLINDS.search(part) else part for part in parts]
    return [Row(row.number, {0: part}) for part in parts]


def read_typed(row: Row) -> Draft:
    text = " | ".join(row.cells.values())
    remarks = read_remarks(text)
    line = re.sub(r"[$€£]|\bt(?=\d)", "", without_game(remarks.rest))
    line = _TIME_OF_DAY.sub("|", _DATE.sub("|", line))
    clocks = re.findall(CLOCK, line)
    line, labelled = _LABEL.subn("", re.sub(CLOCK, "|", line))
    if not _is_level(line, remarks, labelled=bool(labelled)):
        return remark_draft(row, remarks)
    line = _without_note(line)
    if _NEGATIVE.search(line) or len(re.findall(AMOUNT, line)) > _MAX_FIGURES:
        raise unclear_level(row)
    draft = _best_reading(row, remarks, line)
    draft.betting = betting_in(text, on_a_level=True)
    draft.ante_kind, draft.game = ante_kind_in(text), game_in(text) or None
    if draft.blinds and re.search(r"(?i)stud|razz", draft.game or ""):  # these have no blinds
        draft.limits, draft.blinds = draft.blinds, (0, 0)
    if draft.ante is None and draft.blinds and re.search(rf"(?<!no ){BIG_BLIND_ANTE}", line):
        draft.ante = draft.blinds[1]
    # In “100/200 20 min, then a 10 min break” the last length is the break's.
    level_lengths = remarks.lengths[: -1 if remarks.is_break else None]
    if len(level_lengths) > 1 or (not level_lengths and len(clocks) > 1):
        raise unclear_level(row)
    if level_lengths:
        draft.length = remarks.lengths.pop(0)
    elif clocks and not draft.length:
        draft.length, draft.may_be_start_time = clocks[0], True
    return draft


def remark_draft(row: Row, remarks: Remarks) -> Draft:
    """A row without blinds. If it is a break, any figure on it may be its length."""
    draft = Draft(row, remarks)
    if remarks.lengths:
        draft.length = remarks.lengths[0]
    elif clocks := re.findall(CLOCK, _TIME_OF_DAY.sub("", remarks.rest)):
        draft.length, draft.may_be_start_time = clocks[-1], True
    elif figures := re.findall(r"\|[ :(-]*(\d{1,3}m?)\b(?![.,:]\d)", remarks.rest):
        # “Break 2” is the second break, and “Break 10” is ten minutes.
        draft.length = figures[-1] if int(figures[-1].rstrip("m")) >= 5 else ""
    elif figures := re.findall(r"\b\d{1,3}m\b", remarks.rest):
        draft.length = figures[0]
    return draft


def explain_figures(drafts: Sequence[Draft], warnings: Warnings) -> None:
    """Decide what unlabelled figures are, from how they run down the file."""
    _find_blinds([draft for draft in drafts if draft.spare and not draft.blinds], warnings)
    levels = [draft for draft in drafts if draft.blinds]
    untimed = [draft for draft in levels if not draft.length]
    for index in (-1, 0):
        if _look_like_minutes(untimed, index):
            for draft in untimed:
                draft.length = str(draft.spare.pop(index))
            _warn_of_guess(_("Row {row}: {figure} was read as minutes."), untimed[0], warnings)
            break
    rest = [draft for draft in levels if draft.spare]
    for draft in rest:
        if len(draft.spare) > 1 or draft.ante is not None or not _is_likely(draft):
            raise unclear_level(draft.row)
        draft.ante = draft.spare[0]
    if rest and not _look_like_antes(rest):
        raise unclear_level(rest[0].row)
    if rest:
        _warn_of_guess(
            _("Row {row}: {figure} was read as the ante."), rest[0], warnings, rest[0].ante
        )


def _is_level(line: str, remarks: Remarks, *, labelled: bool) -> bool:
    """Whether the line leads with blinds, rather than mentioning figures in passing."""
    figures = list(re.finditer(AMOUNT, line))
    if len(figures) < 2 or re.search(r"\b(?:levels|rounds)\b", line):
        return False
    if pair := _BLINDS.search(line):
        return labelled or not unknown_words(line[: pair.start()])
    if remarks.is_break or remarks.marks_a_row:
        return labelled and not remarks.is_break
    return not unknown_words(line[: figures[-1].start()])


def _without_note(line: str) -> str:
    """Cut off words that follow the blinds, with the figures among them. An ante is kept."""
    pair = _BLINDS.search(line)
    if not (pair and (words := unknown_words(line[pair.end() :]))):
        return line
    level, note = line[: pair.end() + words[0].start()], line[pair.end() + words[0].start() :]
    if _BLINDS.search(note):
        return line
    return " | ".join(
        [level, *(ante[0] for pattern in _ANTES if (ante := pattern.search(note)))][:2]
    )


def _best_reading(row: Row, remarks: Remarks, line: str) -> Draft:
    """Choose the likeliest way to read the spaces between a line's figures.

    A space may group thousands or separate two figures: compare “1 500/3 000” and “1 100/200”.
    """
    readings, refusal = [], unclear_level(row)
    for spelling in _spellings(line):
        try:
            readings.append(_reading(row, remarks, spelling))
        except Unreadable as error:
            refusal = error
    if not readings:
        raise refusal
    likely = [draft for draft in readings if _is_likely(draft)]
    if not _BLINDS.search(line):
        return readings[0]  # bare columns, which are told apart over the whole file
    if len(likely) > 1:
        raise unclear_level(row)
    return (likely or readings)[0]


def _spellings(line: str) -> Iterator[str]:
    """The line with each doubtful space kept or removed, in every combination."""
    first, *others = _GAP.split(re.sub(r"(?<=\d) (?=0\d\d(?!\d))", "", line), _MAX_GAPS)
    for gaps in product((" ", ""), repeat=len(others)):
        yield first + "".join(gap + piece for gap, piece in zip(gaps, others, strict=True))


def _is_likely(draft: Draft) -> bool:
    if not draft.blinds or not are_usual(*draft.blinds, draft.ante or 0):
        return False
    return all(figure <= max(2 * draft.blinds[1], _LONGEST_LEVEL) for figure in draft.spare)


def _reading(row: Row, remarks: Remarks, line: str) -> Draft:
    draft, further = Draft(row, remarks), []
    if pair := _BLINDS.search(line):
        if not (values := amounts.blinds(pair[0])):
            raise not_an_amount(row, pair[0])
        draft.blinds, further = (values[0], values[1]), values[3:]
        draft.ante = values[2] if len(values) > 2 else None
        # A lone figure in front of the blinds is the level's number.
        before = re.sub(r"^\W*\d{1,3}(?![.,]?\d|\w)", "", line[: pair.start()])
        line = f"{before} | {line[pair.end() :]}"
    for pattern in _ANTES:
        if draft.ante is None and (ante := pattern.search(line)):
            draft.ante, line = chips_in(row, ante[1]), line.replace(ante[0], "|", 1)
    if _BLINDS.search(line):
        raise unclear_level(row)
    for figure in re.findall(AMOUNT, line):
        if _is_minutes(figure, draft):
            draft.length = figure
        else:
            draft.spare.append(chips_in(row, figure))
    draft.spare += further
    return draft


def _is_minutes(figure: str, draft: Draft) -> bool:
    """“20m” is twenty minutes, unless the blinds are in millions too."""
    if not re.fullmatch(r"\d{1,3}m", figure):
        return False
    big_blind = draft.blinds[1] if draft.blinds else max(draft.spare, default=10**9)
    return int(figure[:-1]) * 10**6 > 2 * big_blind


def _warn_of_guess(
    template: str, draft: Draft, warnings: Warnings, figure: int | None = None
) -> None:
    warnings.add(
        sentences(template, _("So were the figures like it on other rows.")),
        row=draft.row.number,
        figure=draft.length if figure is None else figure,
    )


def _find_blinds(drafts: Sequence[Draft], warnings: Warnings) -> None:
    """In bare columns the blinds come first, after the level's number if there is one."""
    numbered = all(
        len(draft.spare) > 2 and are_usual(draft.spare[1], draft.spare[2]) for draft in drafts
    ) and all(0 < b.spare[0] - a.spare[0] <= 2 for a, b in pairwise(drafts))
    numbered = numbered and bool(drafts) and drafts[0].spare[0] == 1
    for draft in drafts:
        figures = draft.spare[numbered:]
        if len(figures) < 2 or not are_usual(figures[0], figures[1]):
            raise unclear_level(draft.row)
        draft.blinds, draft.spare = (figures[0], figures[1]), figures[2:]
        warnings.once(
            _("With no headings, “{text}” on row {row} was read as blinds of {small:,} / {big:,}."),
            row=draft.row.number,
            text=brief(draft.row.text),
            small=figures[0],
            big=figures[1],
        )


def _look_like_minutes(drafts: Sequence[Draft], index: int) -> bool:
    """Whether the spare figure at `index` stays short and steady, as level lengths do."""
    if not drafts or not all(draft.spare for draft in drafts):
        return False
    figures = [draft.spare[index] for draft in drafts]
    if all(draft.blinds and draft.spare[index] == draft.blinds[1] for draft in drafts):
        return False
    steady = min(figures) > 0 and max(figures) <= min(1.5 * figures[0], _LONGEST_LEVEL)
    return steady and (len(drafts) > 1 or len(drafts[0].spare) > 1)


def _look_like_antes(drafts: Sequence[Draft]) -> bool:
    antes = [draft.ante or 0 for draft in drafts]
    return (
        all(draft.length for draft in drafts)
        or all(draft.blinds and draft.ante in (0, draft.blinds[1]) for draft in drafts)
        or max(antes) > _LONGEST_LEVEL
        or (antes == sorted(antes) and antes[-1] >= 3 * antes[0])
    )
