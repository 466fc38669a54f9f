"""A structure's levels as the editor's previews, the designer and the public page list them."""

from dataclasses import dataclass
from typing import Any

from engine.stakes import AnteKind
from tournaments.rules.structure import Level, Structure


@dataclass(frozen=True, slots=True)
class StructureRow:
    level: Level
    number: int
    starts_after: int  # seconds of play


def structure_table(levels: Structure) -> dict[str, Any]:
    """The context for the template that lists a structure's levels."""
    rows, elapsed, number = [], 0, 0
    for level in levels:
        number += not level.is_break
        rows.append(StructureRow(level, number, elapsed))
        elapsed += level.seconds
    antes = {level.ante_kind for level in levels if level.ante}
    return {
        "rows": rows,
        "only_big_blind_antes": antes == {AnteKind.BIG_BLIND},
        "has_other_games": any(level.game for level in levels),
    }
