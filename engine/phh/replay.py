"""Playing a PHH hand through the engine."""

from collections.abc import Iterator
from dataclasses import dataclass
from gettext import gettext as _
from typing import Any

from engine import betting, flow
from engine.actions import Action, Call, DealBoard, EnterHole, Fold, Kill, RaiseTo, Show
from engine.cards import UNKNOWN
from engine.hand import act, deal
from engine.phh import fields, notation
from engine.phh.files import Record
from engine.refusal import Invalid, Refused
from engine.state import Did, Hand, Phase

_LONGEST_QUOTED = 60


@dataclass(frozen=True, slots=True)
class Replay:
    hand: Hand | None  # as far as it was legal; None if it could not be dealt
    error: str = ""
    legal: bool = True  # a legal hand still has an error if it misstates its finishing stacks
    dealing: bool = False  # the history stops before everyone has cards

    def as_json(self) -> dict[str, Any]:
        if self.hand is None or not self.legal:
            return {"error": self.error}
        pending = None
        if not self.dealing and (options := betting.options(self.hand)):
            least, most = options.raise_to or (None, None)
            pending = {
                "player": self.hand.turn,
                "call": options.call,
                "min_raise_to": least,
                "max_raise_to": most,
            }
        line = {"stacks": list(self.hand.stacks.values()), "next": pending}
        return line | {"error": self.error} if self.error else line


def replay(record: Record) -> Replay:
    """Never raises for a bad hand: the answer's `error` names the cause."""
    if record.fault:
        return Replay(None, clause(record.fault), legal=False)
    hand = None
    try:
        for hand in states(record.fields):  # noqa: B007 - the last legal state is wanted
            pass
        assert hand is not None
        error = _misstated_stacks(record.fields, hand)
    except Refused as refusal:
        return Replay(hand, clause(str(refusal)), legal=False)
    return Replay(hand, error, dealing=_stops_in_the_deal(record.fields, hand))


def states(record: fields.Fields) -> Iterator[Hand]:
    """The hand after the forced bets and after each action. Raises `Refused` at the first fault."""
    hand = deal(fields.setup_of(record))
    yield hand
    dealt: set[int] = set()
    for number, line in enumerate(fields.actions_of(record), 1):
        try:
            if (action := notation.parse(line)) is None:
                continue
            if isinstance(action, EnterHole):
                _check_room_for(action, dealt)
            hand = act(hand, action) if hand.turn else _with_no_bet_pending(hand, action)
        except Refused as refusal:
            quoted = line if len(line) <= _LONGEST_QUOTED else line[:_LONGEST_QUOTED] + "…"
            words = _("action {number} ({line}): {cause}")
            cause = clause(str(refusal))
            raise type(refusal)(words.format(number=number, line=quoted, cause=cause)) from None
        yield hand
    # A history may leave out the showing of cards that it has already dealt face up.
    live = [player.seat for player in hand.live] if hand.phase is Phase.SHOWDOWN else []
    if live and all(UNKNOWN not in hand.hole(seat) for seat in live):
        for seat in live:
            hand = act(hand, Show(seat))
        yield hand


def clause(sentence: str) -> str:
    """A refusal as it reads after a colon."""
    return (sentence[:1].lower() + sentence[1:]).removesuffix(".").replace("`", "")


def _check_room_for(action: EnterHole, dealt: set[int]) -> None:
    if action.seat in dealt:
        raise Invalid(_("That player has already been dealt in."))
    dealt.add(action.seat)


def _with_no_bet_pending(hand: Hand, action: Action) -> Hand:
    """Allow for the ways in which other programs write the same events."""
    if isinstance(action, Show) and UNKNOWN in action.cards and flow.is_betting_over(hand):
        hand = act(hand, EnterHole(action.seat, action.cards))  # half a hand is no showing
        return hand if UNKNOWN in hand.hole(action.seat) else act(hand, Show(action.seat))
    if isinstance(action, DealBoard) and len(action.cards) > 3 and flow.is_betting_over(hand):
        flop = 1 if hand.boards[-1] else 3
        hand = act(hand, DealBoard(action.cards[:flop]))  # a run-out on one line
        for card in action.cards[flop:]:
            hand = act(hand, DealBoard((card,)))
        return hand
    if isinstance(action, Fold | Call | RaiseTo) and _was_passed_over(hand, action.seat):
        if isinstance(action, Fold):
            return act(hand, Kill(action.seat))
        stack = hand.player(action.seat).stack
        if isinstance(action, Call) or hand.round.price < action.to <= stack + hand.round.price:
            return hand  # nobody can call, so whatever is put in comes straight back
    return act(hand, action)


def _was_passed_over(hand: Hand, seat: int) -> bool:
    """Whether this player never got a turn on this street, everyone else being all-in or out."""
    player, street = hand.player(seat), hand.round.street
    decisions = (Did.CHECK, Did.CALL, Did.BET, Did.RAISE, Did.COMPLETE)
    return (
        hand.phase is Phase.DEALING
        and player.live
        and player.stack > 0
        and hand.log[-1].street is street
        and not any(s.seat == seat and s.street is street and s.did in decisions for s in hand.log)
    )


def _stops_in_the_deal(record: fields.Fields, hand: Hand) -> bool:
    if hand.turn is None:
        return False
    actions = [action for line in record["actions"] if (action := notation.parse(line))]
    return len(actions) < len(hand.seats) and all(isinstance(each, EnterHole) for each in actions)


def _misstated_stacks(record: fields.Fields, hand: Hand) -> str:
    if "finishing_stacks" not in record:
        return ""
    stated = list(fields.amounts(record, "finishing_stacks", len(hand.seats)))
    stacks = [player.stack for player in hand.players]
    if stated == stacks:
        return ""
    if hand.result:
        words = _("finishing_stacks says {stated}, but the hand ends with {stacks}")
    elif hand.phase is Phase.SHOWDOWN:
        words = _("finishing_stacks says {stated}, but the cards given do not decide the showdown")
    else:
        words = _("finishing_stacks says {stated}, but the hand stops unfinished at {stacks}")
    return words.format(stated=stated, stacks=stacks)
