"""A hand as it is stored: its set-up, deck and actions. Each new field needs a default."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from typing import Any

from django.utils.crypto import salted_hmac
from pydantic import BaseModel, TypeAdapter

from engine import actions, cards, flow
from engine.actions import Action
from engine.cards import DECK, Cards
from engine.hand import act, deal
from engine.setup import Setup
from engine.state import Hand, Phase
from tables.rules.next_hand import LastDeal

Row = Mapping[str, Any]

SETUP = TypeAdapter(Setup)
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
}
_NAMES = {kind: name for name, kind in KINDS.items()}
_SEALED = "sealed:"


class Outcome(BaseModel):
    """Kept beside the actions, so that no later engine can change who won what."""

    stacks: dict[int, int]  # by seat
    won: dict[int, int]
    boards: tuple[Cards, ...]
    void: bool

    @property
    def pot(self) -> int:
        return sum(self.won.values())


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
    """Those that no step back has taken back."""
    kept: list[Row] = []
    for row in rows:
        if row == STEP_BACK:
            kept.pop()
        else:
            kept.append(row)
    return kept


def states(setup: Any, deck: Cards | None, rows: Iterable[Row]) -> Iterator[Hand]:
    """After the deal, and after each action and street."""
    yield (hand := deal(SETUP.validate_python(setup), deck))
    for row in standing(rows):
        yield (hand := act(hand, action_of(row)))
        if (following := with_next_street(hand)) is not hand:
            yield (hand := following)


def with_next_street(hand: Hand) -> Hand:
    """While there is betting to come, the next street needs nobody's word, and is not stored."""
    if hand.phase is Phase.DEALING and not flow.is_betting_over(hand):
        return act(hand, actions.DealBoard())
    return hand


def seal(deck: Cards) -> str:
    """Unreadable without SECRET_KEY, so that a copy of the database shows no live card."""
    nonce = secrets.token_hex(16)
    return f"{_SEALED}{nonce}:{_masked(nonce, bytes(map(DECK.index, deck))).hex()}"


def deck_in(stored: str) -> Cards | None:
    """None if there is none, or if it was sealed under another SECRET_KEY."""
    if not stored.startswith(_SEALED):
        return cards.parse(stored) or None
    nonce, sealed = stored.removeprefix(_SEALED).split(":")
    order = _masked(nonce, bytes.fromhex(sealed))
    return tuple(DECK[n] for n in order) if sorted(order) == list(range(len(DECK))) else None


def _masked(nonce: str, data: bytes) -> bytes:
    pad = salted_hmac("tables.deck", nonce, algorithm="sha512").digest()
    return bytes(byte ^ mask for byte, mask in zip(data, pad, strict=False))
