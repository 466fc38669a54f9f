"""The floor's rulings in words, for a hand's history. They name only what the table saw."""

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


def for_hand(
    setup: Any, deck: Cards | None, rows: Sequence[Row], names: Names
) -> list[tuple[int, str]]:
    """Each ruling's text, with the number of the hand's steps that come before it."""
    notes: list[tuple[int, str]] = []
    for number, ruled in records.rulings_in(rows).items():
        if ruled.penalty:
            continue
        with suppress(Refused):  # a hand whose deck was lost cannot be played again
            states = list(dict(records.numbered_states(setup, deck, rows[:number])).values())
            before, rewound = states[-1], states[-1 - ruled.back]
            notes = [(min(place, len(rewound.log)), words) for place, words in notes]
            notes.append((len(rewound.log), " ".join(_sentences(ruled, before, rewound, names))))
    return notes


def _sentences(ruled: Ruled, before: Hand, rewound: Hand, names: Names) -> Iterator[str]:
    """`before` is the hand as the floor found it, and `rewound` is where it was put back to."""
    public = public_view(before)
    names = history.names_for(public, names)
    yield (
        _("Floor ruling, by {rule}.").format(rule=ruled.rule) if ruled.rule else _("Floor ruling.")
    )
    if taken_back := before.log[len(rewound.log) :]:
        steps = "; ".join(history.sentence(public, step, names) for step in taken_back)
        yield _("Taken back: {steps}.").format(steps=steps)
    if ruled.swap:
        yield _("{old} is replaced by {new}.").format(old=ruled.swap[0], new=ruled.swap[1])
    for row in ruled.then:
        action = row.get("action", row)
        words = _remedy_template(action["do"])
        if row["do"] == "bound":
            words += (
                _(" when the turn comes")
                if action["do"] == "fold"
                else _(" in turn, unless the bet changes")
            )
        yield words.format(name=names.get(action.get("seat", 0)), to=action.get("to")) + "."


def _remedy_template(do: str) -> str:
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
