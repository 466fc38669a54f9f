"""The floor's rulings in words, for a hand's history. They name only what the table saw."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from engine import history
from engine.cards import Cards
from engine.history import Names
from engine.refusal import Refused
from engine.state import Hand
from engine.translation import joined, phrase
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
            notes.append(
                (len(rewound.log), joined(" ", [*_sentences(ruled, before, rewound, names)]))
            )
    return notes


def _sentences(ruled: Ruled, before: Hand, rewound: Hand, names: Names) -> Iterator[str]:
    """`before` is the hand as the floor found it, and `rewound` is where it was put back to."""
    public = public_view(before)
    names = history.names_for(public, names)
    yield (
        phrase("Floor ruling, by {rule}.").format(rule=ruled.rule)
        if ruled.rule
        else phrase("Floor ruling.")
    )
    if taken_back := before.log[len(rewound.log) :]:
        steps = joined("; ", [history.sentence(public, step, names) for step in taken_back])
        yield phrase("Taken back: {steps}.").format(steps=steps)
    if ruled.swap:
        yield phrase("{old} is replaced by {new}.").format(old=ruled.swap[0], new=ruled.swap[1])
    for row in ruled.then:
        action = row.get("action", row)
        words = _remedy_template(action["do"], is_later=row["do"] == "bound")
        yield words.format(name=names.get(action.get("seat", 0)), to=action.get("to"))


def _remedy_template(do: str, is_later: bool) -> str:
    later = {
        "fold": phrase("{name} folds when the turn comes."),
        "check": phrase("{name} checks in turn, unless the bet changes."),
        "call": phrase("{name} must call in turn, unless the bet changes."),
        "raise": phrase("{name} must make it {to:,} in turn, unless the bet changes."),
    }
    now = {
        "fold": phrase("{name} folds."),
        "check": phrase("{name} checks."),
        "call": phrase("{name} must call."),
        "raise": phrase("{name} must make it {to:,}."),
        "forfeit": phrase("{name} folds and loses {to:,}."),
        "let_stand": phrase("{name}’s {to:,} stands."),
        "kill": phrase("{name}’s hand is dead."),
        "void": phrase("The hand is dealt again."),
        "correct": phrase("The award is corrected."),
    }
    return (later if is_later else now)[do]
