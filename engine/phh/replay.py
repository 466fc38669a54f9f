"""Playing a PHH hand through the engine."""

from typing import Any, NamedTuple

from engine import betting, flow, showdown
from engine.actions import Action, Award, Call, DealBoard, EnterHole, Fold, Kill, RaiseTo, Show
from engine.cards import UNKNOWN
from engine.hand import act, deal
from engine.phh import fields, notation
from engine.phh.files import Record
from engine.refusal import Invalid, Refused
from engine.setup import Setup
from engine.state import Hand, Phase
from engine.translation import gettext as _

_LONGEST_QUOTED = 60


class Replay(NamedTuple):
    states: list[Hand]  # after the deal and after each action, as far as they were legal
    error: str = ""
    legal: bool = True  # a legal hand still has an error if it misstates its finishing stacks
    dealing: bool = False  # the history stops before everyone has cards

    @property
    def hand(self) -> Hand | None:
        return self.states[-1] if self.states else None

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
    """Play a hand from a file. A bad hand raises nothing: the result's `error` names the cause."""
    states: list[Hand] = []
    if record.fault:
        return Replay(states, clause(record.fault), legal=False)
    try:
        setup, lines = fields.setup_of(record.fields), fields.actions_of(record.fields)
        hand, dealt = _deal_all_at_once(setup, lines)
        states.append(hand)
        _play(states, lines, dealt)
        error = _misstated_stacks(record.fields, states[-1])
    except Refused as refusal:
        return Replay(states, clause(str(refusal)), legal=False)
    dealing = len(dealt) < len(hand.seats) and states[-1].log == hand.log
    return Replay(states, error, True, dealing)


def clause(sentence: str) -> str:
    """Reword a refusal's sentence so that it can follow a colon."""
    return (sentence[:1].lower() + sentence[1:]).removesuffix(".").replace("`", "")


def _play(states: list[Hand], lines: list[str], dealt: set[int]) -> None:
    hand = states[-1]
    written_as_shown: set[int] = set()  # seats with a show action, with or without cards
    for number, line in enumerate(lines[len(dealt) :], len(dealt) + 1):
        try:
            action = notation.parse(line)
            if action is None:
                continue
            if type(action) is EnterHole:
                _mark_dealt(action, dealt)
            elif type(action) is Show:
                written_as_shown.add(action.seat)
            hand = act(hand, action) if hand.to_act else _act_leniently(hand, action)
        except Refused as refusal:
            raise _with_action_quoted(number, line, refusal) from None
        states.append(hand)
    if hand.phase is Phase.SHOWDOWN:
        _finish_showdown(states, written_as_shown)


def _finish_showdown(states: list[Hand], written_as_shown: set[int]) -> None:
    """Finish a showdown that the history leaves implicit.

    A hand whose cards are known is shown for its player, and a hand shown as ???? loses to any
    other. If some live hand is neither known nor shown, the history has just stopped early, and
    nothing is done.
    """
    hand = states[-1]
    unseen = {seat for seat in hand.live if UNKNOWN in hand.hole(seat)}
    if not unseen <= written_as_shown:
        return
    for seat in showdown.still_to_show(hand):
        if seat not in unseen:
            states.append(hand := act(hand, Show(seat)))
    while not hand.result:
        pot = showdown.undecided(hand)
        if not (pot and (winners := showdown.best_shown(hand, pot))):
            raise Invalid(_("The cards given do not decide the showdown, so a pot has no winner."))
        states.append(hand := act(hand, Award(winners)))


def _with_action_quoted(number: int, line: str, refusal: Refused) -> Refused:
    quoted = line if len(line) <= _LONGEST_QUOTED else line[:_LONGEST_QUOTED] + "…"
    message = _("action {number} ({line}): {cause}")
    return Refused(message.format(number=number, line=quoted, cause=clause(str(refusal))))


def _deal_all_at_once(setup: Setup, lines: list[str]) -> tuple[Hand, set[int]]:
    """Deal with the hole cards that open the history. Returns the hand and the seats dealt to."""
    try:
        holes = notation.leading_holes(lines)
        return deal(setup, holes=holes), set(holes)
    except Refused:
        # `_play` will enter the cards line by line, and so name the line at fault.
        return deal(setup), set()


def _mark_dealt(action: EnterHole, dealt: set[int]) -> None:
    if action.seat in dealt:
        raise Invalid(_("That player has already been dealt in."))
    dealt.add(action.seat)


def _act_leniently(hand: Hand, action: Action) -> Hand:
    """Apply an action while no bet is pending, allowing for how other programs write it."""
    if isinstance(action, DealBoard):
        if len(action.cards) <= 3 or not flow.is_betting_over(hand):
            return act(hand, action)
        first_count = 1 if hand.boards[-1] else 3
        hand = act(hand, DealBoard(action.cards[:first_count]))  # a run-out on one line
        for card in action.cards[first_count:]:
            hand = act(hand, DealBoard((card,)))
        return hand
    if isinstance(action, Show) and UNKNOWN in action.cards and flow.is_betting_over(hand):
        # A hand counts as shown only once both of its cards are known.
        hand = act(hand, EnterHole(action.seat, action.cards))
        return hand if UNKNOWN in hand.hole(action.seat) else act(hand, Show(action.seat))
    if isinstance(action, Fold | Call | RaiseTo) and _was_passed_over(hand, action.seat):
        if isinstance(action, Fold):
            return act(hand, Kill(action.seat))
        all_in = hand.cover[action.seat] - hand.round.base
        least = min(hand.round.price + hand.round.increment, all_in)
        if isinstance(action, Call) or (hand.round.price < least <= action.to <= all_in):
            return hand  # nobody can call, so whatever is put in comes straight back
    return act(hand, action)


def _was_passed_over(hand: Hand, seat: int) -> bool:
    """Whether this player never got a turn on this street, everyone else being all-in or out."""
    return (
        hand.phase is Phase.DEALING
        and seat in hand.live
        and hand.behind(seat) > 0
        and hand.log[-1].street is hand.round.street
        and not hand.has_acted(seat)
    )


def _misstated_stacks(record: fields.Fields, hand: Hand) -> str:
    """The error if the file's `finishing_stacks` disagree with the replay, or else ""."""
    if "finishing_stacks" not in record:
        return ""
    stacks = list(hand.stacks.values())
    if record["finishing_stacks"] == stacks:
        return ""
    stated = list(fields.amounts(record, "finishing_stacks", len(hand.seats)))
    if hand.result:
        message = _("finishing_stacks says {stated}, but the hand ends with {stacks}")
    elif hand.phase is Phase.SHOWDOWN:
        message = _(
            "finishing_stacks says {stated}, but the cards given do not decide the showdown"
        )
    else:
        message = _("finishing_stacks says {stated}, but the hand stops unfinished at {stacks}")
    return message.format(stated=stated, stacks=stacks)
