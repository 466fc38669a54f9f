"""A hand as it is stored: its set-up, its deck and a row for each action.

These are stored as JSON, so a new field needs a default and no field may be renamed.
"""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any, Literal

from django.utils.crypto import salted_hmac
from pydantic import BaseModel, TypeAdapter

from engine import actions, cards, flow
from engine.actions import Action
from engine.cards import DECK, UNKNOWN, Card, Cards
from engine.hand import act, deal
from engine.refusal import Refused
from engine.setup import Setup
from engine.stakes import Stakes
from engine.state import Hand, Phase
from tables.rules.next_hand import LastDeal

Row = Mapping[str, Any]

SETUP = TypeAdapter(Setup)
STAKES = TypeAdapter(Stakes)
LAST_DEAL = TypeAdapter(LastDeal)
SEALED = "sealed:"  # the prefix of a sealed deck
STEP_BACK: Row = {"do": "back"}
KINDS: dict[str, type[Action]] = {
    "fold": actions.Fold,
    "check": actions.Check,
    "call": actions.Call,
    "raise": actions.RaiseTo,
    "show": actions.Show,
    "muck": actions.Muck,
    "deal": actions.DealBoard,
    "board": actions.EnterBoard,
    "run_it_twice": actions.RunItTwice,
    "award": actions.Award,
    "void": actions.Void,
    "kill": actions.Kill,
    "forfeit": actions.Forfeit,
    "let_stand": actions.LetStand,
    "correct": actions.Correct,
}
_NAMES = {kind: name for name, kind in KINDS.items()}


class Outcome(BaseModel):
    """A hand's result. It is stored, so that a later engine cannot change who won what."""

    stacks: dict[int, int]  # by seat
    won: dict[int, int]
    boards: tuple[Cards, ...]
    void: bool

    @property
    def pot(self) -> int:
        return sum(self.won.values())


class Ruled(BaseModel):
    """A floor ruling on a hand. It is one more row, so the rows that it takes back stay stored."""

    do: Literal["ruling"] = "ruling"
    back: int = 0  # how many rows to take back
    swap: tuple[Card, Card] | None = None  # a card, and the one in its place
    then: list[dict[str, Any]] = []  # the rows to add after that
    rule: str = ""
    penalty: bool = False  # it kills the hands of players who are serving penalties


class Bound(BaseModel):
    """An action out of turn. It is played in turn unless the bet has changed (rule 55-A)."""

    do: Literal["bound"] = "bound"
    action: dict[str, Any]
    street: int
    price: int


def rulings_in(rows: Iterable[Row]) -> dict[int, Ruled]:
    """The rulings among these rows, by row number."""
    return {n: Ruled.model_validate(row) for n, row in enumerate(rows) if row["do"] == "ruling"}


def outcome_of(hand: Hand) -> Outcome:
    assert hand.result is not None
    won = {seat: sum(payout.to(seat) for payout in hand.result.payouts) for seat in hand.seats}
    return Outcome(
        stacks=hand.stacks,
        won={seat: chips for seat, chips in won.items() if chips},
        boards=hand.boards,
        void=hand.result.void,
    )


def row_of(action: Action) -> Row:
    fields = {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(action).items()}
    return {"do": _NAMES[type(action)]} | fields


def action_of(row: Row) -> Action:
    fields = {k: tuple(v) if isinstance(v, list) else v for k, v in row.items() if k != "do"}
    kind: Any = KINDS[row["do"]]
    action: Action = kind(**fields)
    return action


def standing_rows(rows: Iterable[Row]) -> list[Row]:
    """The rows that no step back or ruling has taken back."""
    kept: list[Row] = []
    for row in rows:
        if row == STEP_BACK:
            kept.pop()
        elif row["do"] == "ruling":
            ruled = Ruled.model_validate(row)
            kept = [_swapped(earlier, ruled.swap) for earlier in kept[: len(kept) - ruled.back]]
            kept += ruled.then
        else:
            kept.append(row)
    return kept


def states(setup: Any, deck: Cards | None, rows: Iterable[Row]) -> Iterator[Hand]:
    """Replay a hand, yielding its state after the deal and after each action and street."""
    return (hand for _rows, hand in numbered_states(setup, deck, rows))


def numbered_states(
    setup: Any, deck: Cards | None, rows: Iterable[Row]
) -> Iterator[tuple[int, Hand]]:
    """Like `states`, with the number of standing rows that led to each state."""
    yield 0, (hand := deal(SETUP.validate_python(setup), deck))
    bound: dict[int | None, Bound] = {}
    for number, row in enumerate(standing_rows(rows), 1):
        if row["do"] == "bound":
            bound[row["action"]["seat"]] = Bound.model_validate(row)
        else:
            hand = act(hand, action_of(row))
        yield number, hand
        while (following := _automatic_step(hand, bound.pop(hand.turn, None))) is not hand:
            yield number, (hand := following)


def with_next_street(hand: Hand) -> Hand:
    """Deal the next street if it is due and there is betting to come. No row is stored for it."""
    if hand.phase is Phase.DEALING and not flow.is_betting_over(hand):
        return act(hand, actions.DealBoard())
    return hand


def seal(deck: Cards) -> str:
    """Encrypt a deck under SECRET_KEY, so that a copy of the database shows no hidden card."""
    nonce = secrets.token_hex(16)
    return f"{SEALED}{nonce}:{_masked(nonce, bytes(map(DECK.index, deck))).hex()}"


def deck_in(stored: str) -> Cards | None:
    """Read a stored deck. None if it is blank, or was sealed under another SECRET_KEY."""
    if not stored.startswith(SEALED):
        return cards.parse(stored) or None
    nonce, sealed = stored.removeprefix(SEALED).split(":")
    order = _masked(nonce, bytes.fromhex(sealed))
    return tuple(DECK[n] for n in order) if sorted(order) == list(range(len(DECK))) else None


def public_deck(deck: Cards, hand: Hand) -> str:
    """The cards that the table saw, each in its place in the deck."""
    seen = set().union(*hand.boards, *map(hand.hole, hand.shown))
    return "".join(card if card in seen else UNKNOWN for card in deck)


def stand_in_deck(public: str) -> Cards:
    """A deck that replays the hand as the real one did.

    The cards that the table did not see are made up, so they must never be shown.
    """
    seen = cards.parse(public)
    spare = (card for card in DECK if card not in seen)
    return tuple(next(spare) if card == UNKNOWN else card for card in seen)


def _swapped(row: Row, swap: tuple[Card, Card] | None) -> Row:
    if not (swap and "cards" in row):
        return row
    return {**row, "cards": [swap[1] if card == swap[0] else card for card in row["cards"]]}


def _automatic_step(hand: Hand, bound: Bound | None) -> Hand:
    """Deal the next street, or play a bound action. Returns the same hand if neither is due."""
    if bound is None or bound.street != hand.round.street:
        return with_next_street(hand)
    if bound.price == hand.round.price or bound.action["do"] == "fold":
        with suppress(Refused):  # if it is now illegal, the player has every option
            return act(hand, action_of(bound.action))
    return hand


def _masked(nonce: str, data: bytes) -> bytes:
    pad = salted_hmac("tables.deck", nonce, algorithm="sha512").digest()
    return bytes(byte ^ mask for byte, mask in zip(data, pad, strict=False))
