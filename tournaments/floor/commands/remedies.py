"""Applying a ruling to a tracked hand. The caller must have the tournament's lock."""

from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from common.field_types import NO_EXTRA_FIELDS, Chips, ShortText
from engine import cards
from engine.actions import (
    Action,
    Call,
    Check,
    Correct,
    Fold,
    Forfeit,
    Kill,
    LetStand,
    RaiseTo,
    Void,
)
from engine.cards import UNKNOWN, Card
from engine.hand import act
from engine.refusal import Invalid, Refused
from engine.rulings.disputes import BREAK_SECONDS, Challenge, Since
from engine.rulings.turns import is_substantial
from engine.state import DECISIONS, without
from engine.state import Hand as HandState
from engine.translation import gettext as _
from tables import records
from tables.models import Hand
from tables.records import Bound, Ruled
from tournaments.log.body import ChipValue, Number, SeatNumber, check_fields
from tournaments.play import dealt
from tournaments.state.live_tables import broadcast
from tournaments.state.live_tables.conditions import Hold, hold_by_the_clock
from tournaments.state.live_tables.table import TournamentTable

# The fields that each remedy takes. Those marked * may be left out.
TAKES: dict[str | None, str] = {
    None: "back_to",
    "raise": "seat to",
    "forfeit": "seat to",
    "let_stand": "seat to",
    "replace": "card new_card",
    "redeal": "button*",
    "correct": "seat to_seat chips challenge*",
} | dict.fromkeys(("fold", "check", "call", "kill"), "seat")


class Remedy(BaseModel):
    """What a ruling does to a tracked hand. Its numbers say which moment the floor saw."""

    model_config = NO_EXTRA_FIELDS

    hand_number: Number
    action_number: Number = Field(default=0, description="Not needed once the hand is settled")
    back_to: Number | None = Field(default=None, description="A moment to go back to first")
    do: (
        Literal[
            "fold",
            "check",
            "call",
            "raise",
            "forfeit",
            "let_stand",
            "kill",
            "replace",
            "redeal",
            "correct",
        ]
        | None
    ) = None
    seat: SeatNumber | None = None
    to: Chips | None = Field(default=None, description="A total for the street")
    card: ShortText | None = None
    new_card: ShortText | None = None
    button: SeatNumber | None = Field(default=None, description="Its seat in the redeal")
    to_seat: SeatNumber | None = None
    chips: ChipValue | None = Field(
        default=None, description="Awarded to `seat`, and due to `to_seat`"
    )
    challenge: Challenge = Challenge.READING

    @model_validator(mode="after")
    def _check_fields(self) -> Self:
        given = set(self.model_dump(exclude_defaults=True)) - {"hand_number", "action_number", "do"}
        check_fields(self.do or _("a remedy with no `do`"), f"{TAKES[self.do]} back_to*", given)
        return self


def apply(live: TournamentTable, remedy: Remedy, rule: str, by: str) -> None:
    """Apply a remedy to the hand in play, and let the table play on."""
    if not live.room.dealt:
        live.check_scored()
    live.check_moment(remedy.hand_number, remedy.action_number)
    moments = live.moments
    target = len(moments) - 1 if remedy.back_to is None else remedy.back_to
    if remedy.back_to is not None and remedy.back_to not in rewind_points(live, moments):
        if not (live.room.dealt and target < len(moments) - 1):
            raise Refused(_("The hand has no such moment to go back to."))
        raise _card_was_seen()
    if live.room.dealt and remedy.do == "redeal" and _cards_seen(live.state):
        raise _card_was_seen()
    ruled = ruled_on(live, moments[target], remedy, rule)
    live.rule(ruled.model_copy(update={"back": len(moments) - 1 - target}), by)
    live.table.held = False
    if remedy.button:
        live.settle()
        live.place_button(remedy.button)
    resume(live)


def ruled_on(live: TournamentTable, hand: HandState, remedy: Remedy, rule: str) -> Ruled:
    """The row that stores this remedy for this state of the hand."""
    if remedy.do == "replace":
        return Ruled(swap=_swap(live, hand, remedy), rule=rule)
    return Ruled(then=[_row(hand, _action(remedy))] if remedy.do else [], rule=rule)


def rewind_points(live: TournamentTable, moments: list[HandState]) -> range:
    """The indexes of the moments that the hand can go back to.

    A hand killed for a penalty stays dead, and a dealt hand never goes back past a card that was
    seen.
    """
    first = sum(len(ruled.then) for ruled in live.rulings.values() if ruled.penalty)
    if live.room.dealt:
        seen = _cards_seen(moments[-1])
        first = max(first, next(n for n, hand in enumerate(moments) if _cards_seen(hand) == seen))
    return range(first, len(moments) - 1)


def play_since(live: TournamentTable, record: Hand) -> Since:
    """How far play has gone since this hand's pot was pushed."""
    later = live.table.hands.filter(number__gt=record.number).exclude(
        settled_at__isnull=False, result__void=True
    )
    if later.exists():
        done = [step.did for step in live.hand.log if step.did in DECISIONS] if live.hand else []
        played = is_substantial(done) or later.exclude(settled_at=None).exists()
        return Since.NEXT_ACTION if played else Since.NEXT_HAND
    pushed = record.actions.exclude(action__do="ruling").order_by("number").last()
    waited = (live.now - (pushed.at if pushed else record.dealt_at)).total_seconds()
    on_a_break = hold_by_the_clock(live.tournament, live.now) is Hold.BREAK
    breaks = live.tournament.flight.events.filter(kind="break_started", at__gte=record.dealt_at)
    return (
        Since.BREAK
        if (on_a_break or breaks.exists()) and waited > BREAK_SECONDS
        else Since.SAME_HAND
    )


def resume(live: TournamentTable) -> None:
    """Publish the table and let it play on. The player to act gets a full turn again."""
    live.changed = True
    if live.hand:
        live.restart_timer()
    if live.hand and live.room.dealt:
        dealt.play_on(live)
    broadcast.save_and_publish(live)


def _cards_seen(hand: HandState) -> int:
    """A count that rises whenever a board card or a hand is turned face up."""
    return sum(map(len, hand.boards)) + len(hand.shown)


def _card_was_seen() -> Refused:
    return Refused(_("The app dealt this hand, and it cannot go back past a card that was seen."))


def _action(remedy: Remedy) -> Action:
    seat, to = remedy.seat or 0, remedy.to or 0
    actions: dict[str | None, Action] = {
        "fold": Fold(seat),
        "check": Check(seat),
        "call": Call(seat),
        "raise": RaiseTo(seat, to),
        "forfeit": Forfeit(seat, to),
        "let_stand": LetStand(seat, to),
        "kill": Kill(seat),
        "redeal": Void(),
        "correct": Correct(seat, remedy.to_seat or 0, remedy.chips or 0),
    }
    return actions[remedy.do]


def _row(hand: HandState, action: Action) -> dict[str, object]:
    """The row for an action. A decision out of turn is stored as Bound, to be played in turn."""
    row = dict(records.row_of(action))
    if not isinstance(action, Fold | Check | Call | RaiseTo) or action.seat not in hand.to_act[1:]:
        return row
    in_turn = hand._replace(to_act=(action.seat, *without(hand.to_act, action.seat)))
    act(in_turn, action)  # raises Refused if the action would be illegal even in turn
    return Bound(action=row, street=hand.round.street, price=hand.round.price).model_dump()


def _swap(live: TournamentTable, hand: HandState, remedy: Remedy) -> tuple[Card, Card]:
    if live.room.dealt:
        raise Refused(_("The app dealt this hand, so none of its cards is replaced."))
    old, new = cards.parse(remedy.card or ""), cards.parse(remedy.new_card or "")
    if len(old) != 1 or len(new) != 1 or UNKNOWN in old + new or old == new:
        raise Invalid(_("Name one card, and a different one to put in its place."))
    if not any(old[0] in entered for entered in (*hand.boards, *map(hand.hole, hand.seats))):
        raise Refused(_("{card} has not been entered in this hand.").format(card=old[0]))
    return old[0], new[0]
