"""The floor's rulings as a hand's history tells them. They hold only what the table saw."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from engine import history
from engine.cards import Cards
from engine.history import Names
from engine.refusal import Refused
from engine.state import Hand
from engine.visibility import public_view
from tables import records
from tables.records import Row, Ruled


def of(setup: Any, deck: Cards | None, rows: Sequence[Row], names: Names) -> list[tuple[int, str]]:
    """Each with the number of the hand's steps that it follows."""
    found: list[tuple[int, str]] = []
    for number, ruled in records.rulings_in(rows).items():
        if ruled.penalty:
            continue
        with suppress(Refused):  # a hand whose deck was lost cannot be played again
            moments = list(dict(records.numbered_states(setup, deck, rows[:number])).values())
            found_at, left_at = moments[-1], moments[-1 - ruled.back]
            found = [(min(place, len(left_at.log)), words) for place, words in found]
            found.append((len(left_at.log), " ".join(_told(ruled, found_at, left_at, names))))
    return found


def _told(ruled: Ruled, found_at: Hand, left_at: Hand, names: Names) -> Iterator[str]:
    public = public_view(found_at)
    names = history.names_for(public, names)
    yield (
        _("Floor ruling, by {rule}.").format(rule=ruled.rule) if ruled.rule else _("Floor ruling.")
    )
    if struck := found_at.log[len(left_at.log) :]:
        steps = "; ".join(history.sentence(public, step, names) for step in struck)
        yield _("Taken back: {steps}.").format(steps=steps)
    if ruled.swap:
        yield _("{old} is replaced by {new}.").format(old=ruled.swap[0], new=ruled.swap[1])
    for row in ruled.then:
        action = row.get("action", row)
        words = _remedy(action["do"])
        if row["do"] == "bound":
            words += (
                _(" when the turn comes")
                if action["do"] == "fold"
                else _(" in turn, unless the bet changes")
            )
        yield words.format(name=names.get(action.get("seat", 0)), to=action.get("to")) + "."


def _remedy(do: str) -> str:
    return {
        "fold": _("{name} folds"),
        "check": _("{name} checks"),
        "call": _("{name} must call"),
        "raise": _("{name} must make it {to:,}"),
        "forfeit": _("{name} folds and loses {to:,}"),
        "let_stand": _("{name}’s {to:,} stands"),
        "kill": _("{name}’s hand is dead"),
        "void": _("The hand is dealt again"),
        "correct": _("The award is corrected"),
    }[do]
