"""A hand as it is stored: its set-up, deck and actions. Each new field needs a default."""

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
SEALED = "sealed:"


class Outcome(BaseModel):
    """Kept beside the actions, so that no later engine can change who won what."""

    stacks: dict[int, int]  # by seat
    won: dict[int, int]
    boards: tuple[Cards, ...]
    void: bool

    @property
    def pot(self) -> int:
        return sum(self.won.values())


class Ruled(BaseModel):
    """What the floor did to a hand. It is one row, so that what it took back is still stored."""

    do: Literal["ruling"] = "ruling"
    back: int = 0  # standing rows to take back
    swap: tuple[Card, Card] | None = None  # a card, and the one in its place
    then: list[dict[str, Any]] = []
    rule: str = ""
    penalty: bool = False  # it kills the hands of those who are serving one


class Bound(BaseModel):
    """An action out of turn, which is taken in turn unless the bet has changed (rule 55-A)."""

    do: Literal["bound"] = "bound"
    action: dict[str, Any]
    street: int
    price: int


def rulings_in(rows: Iterable[Row]) -> dict[int, Ruled]:
    """By row number."""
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


def standing(rows: Iterable[Row]) -> list[Row]:
    """Those that no step back or ruling has taken back."""
    kept: list[Row] = []
    for row in rows:
        if row == STEP_BACK:
            kept.pop()
        elif row["do"] == "ruling":
            ruled = Ruled.model_validate(row)
            kept = [_swapped(each, ruled.swap) for each in kept[: len(kept) - ruled.back]]
            kept += ruled.then
        else:
            kept.append(row)
    return kept


def _swapped(row: Row, swap: tuple[Card, Card] | None) -> Row:
    if not (swap and "cards" in row):
        return row
    return {**row, "cards": [swap[1] if card == swap[0] else card for card in row["cards"]]}


def states(setup: Any, deck: Cards | None, rows: Iterable[Row]) -> Iterator[Hand]:
    """After the deal, and after each action and street."""
    return (hand for _rows, hand in numbered_states(setup, deck, rows))


def numbered_states(
    setup: Any, deck: Cards | None, rows: Iterable[Row]
) -> Iterator[tuple[int, Hand]]:
    """The same, each with the number of standing rows that led to it."""
    yield 0, (hand := deal(SETUP.validate_python(setup), deck))
    bound: dict[int | None, Bound] = {}
    for number, row in enumerate(standing(rows), 1):
        if row["do"] == "bound":
            bound[row["action"]["seat"]] = Bound.model_validate(row)
        else:
            hand = act(hand, action_of(row))
        yield number, hand
        while (following := _by_itself(hand, bound.pop(hand.turn, None))) is not hand:
            yield number, (hand := following)


def _by_itself(hand: Hand, bound: Bound | None) -> Hand:
    if bound is None or bound.street != hand.round.street:
        return with_next_street(hand)
    if bound.price == hand.round.price or bound.action["do"] == "fold":
        with suppress(Refused):  # the player then has every option
            return act(hand, action_of(bound.action))
    return hand


def with_next_street(hand: Hand) -> Hand:
    """While there is betting to come, the next street needs nobody's word, and is not stored."""
    if hand.phase is Phase.DEALING and not flow.is_betting_over(hand):
        return act(hand, actions.DealBoard())
    return hand


def seal(deck: Cards) -> str:
    """Unreadable without SECRET_KEY, so that a copy of the database shows no hidden card."""
    nonce = secrets.token_hex(16)
    return f"{SEALED}{nonce}:{_masked(nonce, bytes(map(DECK.index, deck))).hex()}"


def deck_in(stored: str) -> Cards | None:
    """None if there is none, or if it was sealed under another SECRET_KEY."""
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
    """It plays the hand as the real deck did. Its other cards are made up, so must not be shown."""
    seen = cards.parse(public)
    spare = (card for card in DECK if card not in seen)
    return tuple(next(spare) if card == UNKNOWN else card for card in seen)


def _masked(nonce: str, data: bytes) -> bytes:
    pad = salted_hmac("tables.deck", nonce, algorithm="sha512").digest()
    return bytes(byte ^ mask for byte, mask in zip(data, pad, strict=False))
