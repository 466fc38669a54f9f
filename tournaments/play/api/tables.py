"""Following a table, scoring one, and playing at one."""

from typing import Annotated, Any, Literal, Self

from django.http import HttpRequest
from pydantic import BaseModel, Field, model_validator

from common.field_types import NO_EXTRA_FIELDS, NOT_BOOL, Chips, LineOfText
from common.transactions import reading
from engine import cards
from engine.translation import gettext as _
from tables.records import Row
from tournaments.links.commands import player_links
from tournaments.log.body import Number, SeatNumber, check_fields
from tournaments.play import scored, seat
from tournaments.web.player_routes import Sender, player_router, run_once, sender_of

Decision = Literal["fold", "check", "call", "raise", "show", "muck"]
# The fields that each action takes. Those marked * may be left out.
TAKES = {
    "raise": "seat to",
    "show": "seat cards*",
    "deal": "cards*",
    "board": "cards run*",
    "award": "seats",
} | dict.fromkeys(("fold", "check", "call", "muck"), "seat")


class Moment(BaseModel):
    """What the sender was looking at, so that a repeat or a late arrival cannot act twice."""

    model_config = NO_EXTRA_FIELDS

    hand_number: Number
    action_number: Number


@player_router.get("/{slug}/tables/{int:number}", response=scored.StaffTableState)
def get_table(request: HttpRequest, slug: str, number: int) -> Any:
    """Read a table, with its seats and the hand in play.

    The floor and the table's dealer see it with no delay, and at a scored table also get `dealer`:
    what to do next. Everyone else sees it as the public does, after any delay.

    Who may: director, floor, cashier, dealer, player.
    """
    return _table(sender_of(request), number)


class NewHand(BaseModel):
    model_config = NO_EXTRA_FIELDS

    hand_number: Number = Field(description="One more than the table's")
    straddle: bool = False


@player_router.post("/{slug}/tables/{int:number}/deal", response=scored.StaffTableState)
def deal(request: HttpRequest, slug: str, number: int, body: NewHand) -> Any:
    """Begin a scored hand. The last one is settled first, unless it has a bust to confirm.

    `hand_number` is the new hand's. The answer is the table.

    Who may: director, floor, dealer.
    """
    sender = sender_of(request)
    caller = sender.staff
    run_once(caller, lambda: scored.deal(caller, sender.tournament, number, **dict(body)))
    return _table(sender, number)


class DealerAction(Moment):
    do: Literal[Decision, "deal", "board", "run_it_twice", "award", "void", "back"]
    seat: SeatNumber | None = None
    to: Chips | None = None
    cards: LineOfText | None = Field(default=None, examples=["AsKd"])
    run: Annotated[int, Field(ge=0, le=1), NOT_BOOL] | None = None
    seats: list[SeatNumber] | None = Field(default=None, max_length=10)

    @model_validator(mode="after")
    def _check_fields(self) -> Self:
        check_fields(self.do, TAKES.get(self.do, ""), _row(self).keys() - {"do"})
        return self


@player_router.post("/{slug}/tables/{int:number}/act", response=scored.StaffTableState)
def score(request: HttpRequest, slug: str, number: int, body: DealerAction) -> Any:
    """Record what has just happened in a scored hand, or step back.

    `do` says what happened, and which other fields it takes:

    - `fold`, `check`, `call` and `muck` take `seat`.
    - `raise`, which is also a bet, takes `seat` and `to`, the total for the street.
    - `show` takes `seat` and `cards`, written like `"AsKd"`.
    - `board` takes `cards`, the whole board so far, and `run`. While betting goes on, each street
      comes face down by itself.
    - `deal` takes `cards`, the next street of an all-in run-out.
    - `award` takes `seats`, the winners of the outermost pot that the cards do not decide.
    - `run_it_twice`, `void` and `back` take nothing.

    Send the table's `hand_number` and `action_number`. Sent twice, an action counts once. If
    anything else came first, it is refused. The answer is the table.

    Who may: director, floor, dealer.
    """
    sender, row = sender_of(request), dict(_row(body))
    caller, moment = sender.staff, (body.hand_number, body.action_number)
    if "cards" in row:
        row["cards"] = list(cards.parse(row["cards"]))
    run_once(caller, lambda: scored.act(caller, sender.tournament, number, *moment, row))
    return _table(sender, number)


@player_router.post("/{slug}/tables/{int:number}/confirm", response=scored.StaffTableState)
def confirm(request: HttpRequest, slug: str, number: int, body: Moment) -> Any:
    """Settle a scored hand that is over, and record whoever it has put out.

    Send the table's `hand_number` and `action_number`. The answer is the table.

    Who may: director, floor, dealer.
    """
    sender = sender_of(request)
    caller, moment = sender.staff, (body.hand_number, body.action_number)
    run_once(caller, lambda: scored.confirm(caller, sender.tournament, number, *moment))
    return _table(sender, number)


@player_router.get("/{slug}/seat", response=seat.SeatState)
def get_seat(request: HttpRequest, slug: str) -> Any:
    """Read the player's own seat and `hole` cards, with the whole table.

    Who may: player.
    """
    return _seat(sender_of(request))


@player_router.get("/{slug}/seat/cards", response=seat.OwnCards)
def get_cards(request: HttpRequest, slug: str) -> Any:
    """Read the player's `hole` cards alone, which is all that a phone needs at each deal.

    Who may: player.
    """
    sender = sender_of(request)
    return seat.own_cards(sender.entry, sender.viewer.device)


@player_router.post("/{slug}/seat/claim", response=seat.SeatState)
def claim_seat(request: HttpRequest, slug: str) -> Any:
    """Play this seat from this device, from the next deal on.

    Who may: player.
    """
    sender = sender_of(request)
    entry, device = sender.entry, sender.viewer.device
    sender.as_the_player(lambda run: player_links.claim_seat(run, entry.id, device, entry.picked))
    return _seat(sender)


class PlayerAction(Moment):
    do: Decision
    to: Chips | None = Field(default=None, description="For a raise or bet: the street's total")

    @model_validator(mode="after")
    def _amount_for_a_raise(self) -> Self:
        if (self.do == "raise") != (self.to is not None):
            raise ValueError(_("a raise takes `to`, and nothing else does"))
        return self


@player_router.post("/{slug}/seat/act", response=seat.SeatState)
def act(request: HttpRequest, slug: str, body: PlayerAction) -> Any:
    """Fold, check, call, raise, show or muck, as the player whose seat this is.

    A bet is a `raise`, and `to` is the total for the street.

    Send the table's `hand_number` and `action_number`. Sent twice, an action counts once. If
    anything else came first, it is refused. The answer is the seat.

    Who may: player.
    """
    sender = sender_of(request)
    player, moment = (sender.entry, sender.viewer.device), (body.hand_number, body.action_number)
    state = run_once(
        sender.player, lambda: seat.act(sender.tournament, *player, *moment, _row(body))
    )
    return state or _seat(sender)


class NewPreferences(BaseModel):
    model_config = NO_EXTRA_FIELDS

    sitting_out: bool | None = None
    straddles: bool | None = None
    runs_it_twice: bool | None = None


@player_router.post("/{slug}/seat/wishes", response=seat.SeatState)
def wish(request: HttpRequest, slug: str, body: NewPreferences) -> Any:
    """Sit out or come back, straddle, or agree to run it twice.

    Who may: player.
    """
    sender, changes = sender_of(request), body.model_dump(exclude_none=True)
    run_once(
        sender.player,
        lambda: seat.set_preferences(
            sender.tournament, sender.entry, sender.viewer.device, changes
        ),
    )
    return _seat(sender)


class InAdvance(BaseModel):
    model_config = NO_EXTRA_FIELDS

    hand_number: Number
    street: Annotated[int, Field(ge=0, le=3), NOT_BOOL]
    chosen: bool = True


@player_router.post("/{slug}/seat/check-fold", response=seat.SeatState)
def check_or_fold(request: HttpRequest, slug: str, body: InAdvance) -> Any:
    """Check or fold at each turn for the rest of this street, or take that back.

    Who may: player.
    """
    sender = sender_of(request)
    player = (sender.tournament, sender.entry, sender.viewer.device)
    run_once(
        sender.player,
        lambda: seat.choose_in_advance(*player, body.hand_number, body.street, body.chosen),
    )
    return _seat(sender)


def _row(body: Moment) -> Row:
    return body.model_dump(exclude=set(Moment.model_fields), exclude_none=True)


def _table(sender: Sender, number: int) -> dict[str, Any]:
    with reading():
        return scored.state_for(sender.viewer, sender.tournament, number)


def _seat(sender: Sender) -> seat.SeatState:
    with reading():
        return seat.seat_state(sender.tournament, sender.entry, sender.viewer.device)
