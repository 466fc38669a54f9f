"""What a title or a footnote says about many levels at once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.stakes import AnteKind, Betting
from spreadsheets.rows import fold
from tournaments.rules.structure import MAX_ROWS
from tournaments.setup.files.drafts import Draft
from tournaments.setup.files.lengths import CLOCK, LENGTH
from tournaments.setup.files.remarks import ante_kind_in, betting_in, game_in

_LENGTH = rf"(?P<length>{LENGTH}|{CLOCK}|\b\d{{1,3}}m\b)"
_LEVELS = r"\b(?:levels?|rounds?|blinds|niveaux|niveles|livelli)\b"
_RANGE = r"(?: (?P<first>\d{1,3})(?: ?(?:[-–]|to) ?(?P<last>\d{1,3})\b|\+| onwards?| and up))?"
_LINK = r"(?:\W|\b(?:are|is|of|last|all|each|every|will|be|go|up|increase|length|duration|time)\b)"
_LEVEL_LENGTHS = [
    re.compile(rf"{_LEVELS}{_RANGE}{_LINK}{{1,12}}?{_LENGTH}(?! ?breaks?\b)"),
    re.compile(rf"{_LENGTH} ?(?:blind |per |each |a |for )?{_LEVELS}{_RANGE}"),
    re.compile(
        rf"\b(?:level (?:length|duration|time)|minutes per level){_RANGE}"
        r"(?:\W|min\w*){1,8}(?P<length>\d{1,3})$"
    ),
]


@dataclass(slots=True)
class Caption:
    length: str = ""
    ranges: list[tuple[range, str]] = field(default_factory=list)  # “Levels 1-6: 20 min”
    betting: Betting | None = None
    ante_kind: AnteKind | None = None
    game: str = ""

    def __bool__(self) -> bool:
        return bool(self.length or self.ranges or self.betting or self.ante_kind or self.game)


def read_caption(text: str) -> Caption:
    game, text = game_in(text), fold(text)
    caption = Caption(betting=betting_in(text, on_a_level=False), game=game)
    caption.ante_kind = ante_kind_in(text) if re.search(r"ante|bba", text) else None
    stated = next(filter(None, (list(pattern.finditer(text)) for pattern in _LEVEL_LENGTHS)), [])
    for match in stated:
        if match["first"]:
            numbers = range(int(match["first"]), int(match["last"] or MAX_ROWS) + 1)
            caption.ranges.append((numbers, match["length"]))
    general = {match["length"] for match in stated if not match["first"]}
    caption.length = general.pop() if len(general) == 1 else ""
    return caption


def apply_captions(drafts: Sequence[Draft]) -> set[int]:
    """Fill in the levels' missing details from captions, and return those captions' row numbers.

    A caption applies from its row down to the next that differs. A footnote applies to all levels.
    """
    captions = {n: _caption_of(draft) for n, draft in enumerate(drafts) if not draft.blinds}
    ranges = [entry for caption in captions.values() for entry in caption.ranges][:MAX_ROWS]
    last_level = max((n for n, draft in enumerate(drafts) if draft.blinds), default=0)
    current = Caption()
    for position, caption in captions.items():
        if position > last_level:
            _update(current, caption)
    number = 0
    for position, draft in enumerate(drafts):
        if not draft.blinds:
            _update(current, captions[position])
            continue
        number += 1
        if not draft.length:
            ranged = (length for numbers, length in ranges if number in numbers)
            draft.length, draft.unit = next(ranged, current.length), None
        if draft.game is None:
            draft.game = (
                "" if draft.betting and draft.betting is not current.betting else current.game
            )
        draft.betting = draft.betting or current.betting
        draft.ante_kind = draft.ante_kind or current.ante_kind
    return {drafts[position].row.number for position, caption in captions.items() if caption}


def _caption_of(draft: Draft) -> Caption:
    caption = read_caption(draft.row.text)
    if draft.remarks.is_break and (caption.length or caption.ranges):
        # “20 minute levels, 10 minute break” describes the structure; it is not a break itself.
        draft.remarks.is_break = False
    return caption


def _update(current: Caption, new: Caption) -> None:
    current.length = new.length or current.length
    current.game = new.game if new.game or new.betting else current.game
    current.betting = new.betting or current.betting
    current.ante_kind = new.ante_kind or current.ante_kind
