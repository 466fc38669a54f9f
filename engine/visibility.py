"""What each viewer may know of a hand.

A view is built afresh from public facts and keeps no reference to the hand, so it is safe to send
whole. Each audience has its own type: code that takes a `PublicView` cannot be handed a seat's.
"""

from dataclasses import dataclass
from itertools import chain

from engine import betting, dealing, equity, flow, pots, showdown
from engine.betting import Options
from engine.cards import FACE_DOWN, UNKNOWN, Cards
from engine.descriptions import BestHand, best_hand
from engine.equity import Equity, Outs
from engine.hand import can_run_it_twice
from engine.positions import position_names
from engine.pots import Pot
from engine.setup import Setup
from engine.stakes import BOARD_SIZE, Street
from engine.state import Hand, Phase, Result, Step


@dataclass(frozen=True, slots=True)
class PlayerView:
    seat: int
    position: str
    stack: int
    bet: int
    live: bool
    all_in: bool
    shown: bool
    cards: Cards  # face down unless shown
    best: tuple[BestHand | None, ...]  # for each board; None where the hand cannot be read


@dataclass(frozen=True, slots=True)
class PublicView:
    """What somebody standing behind the rail can see."""

    setup: Setup
    players: tuple[PlayerView, ...]  # clockwise from the button's left
    phase: Phase
    street: Street
    boards: tuple[Cards, ...]
    pot: int  # with the bets in front of players
    pots: tuple[Pot, ...]  # without the bets in front of players; the main pot first
    turn: int | None
    options: Options | None
    pot_raise_to: int  # the total of a pot-sized raise, whether or not that is legal
    to_show: tuple[int, ...]  # in order
    log: tuple[Step, ...]
    result: Result | None

    def player(self, seat: int) -> PlayerView:
        return next(player for player in self.players if player.seat == seat)


@dataclass(frozen=True, slots=True)
class SeatView:
    """The public view, and one player's own cards."""

    public: PublicView
    seat: int
    hole: Cards


@dataclass(frozen=True, slots=True)
class StaffView:
    """The public view, and what the dealer has to do next. Staff see only face-up cards."""

    public: PublicView
    street_due: tuple[int, Street] | None  # the run, and the street
    to_enter: tuple[int, ...]  # live seats with a card that is not known
    to_award: Pot | None
    can_run_it_twice: bool


@dataclass(frozen=True, slots=True)
class OpenView:
    """The public view, and every known hole card.

    This is for a hand with no secrets to keep, such as one from a file or a bot's.
    """

    public: PublicView
    holes: tuple[Cards, ...]  # in the order of the players


View = PublicView | SeatView | StaffView | OpenView


def public_view(hand: Hand) -> PublicView:
    names = position_names(hand.seats, hand.setup.positions)
    players = []
    for seat, stack in hand.stacks.items():
        cards = hand.hole(seat) if seat in hand.shown else FACE_DOWN
        players.append(
            PlayerView(
                seat=seat,
                position=names[seat],
                stack=stack,
                bet=hand.bet(seat),
                live=seat in hand.live,
                all_in=seat in hand.live and not stack and not hand.result,
                shown=seat in hand.shown,
                cards=cards,
                best=tuple(readable(cards, board) for board in hand.boards),
            )
        )
    return PublicView(
        setup=hand.setup,
        players=tuple(players),
        phase=hand.phase,
        street=Street(BOARD_SIZE.index(len(hand.boards[0]))),
        boards=hand.boards,
        pot=hand.pot,
        pots=() if hand.result else _in_the_middle(hand),
        turn=hand.turn,
        options=betting.options(hand),
        pot_raise_to=betting.pot_sized(hand, hand.turn) if hand.turn else 0,
        to_show=showdown.still_to_show(hand),
        log=hand.log,
        result=hand.result,
    )


def seat_view(hand: Hand, seat: int) -> SeatView:
    return SeatView(public_view(hand), seat, hand.hole(seat))


def staff_view(hand: Hand) -> StaffView:
    deciding = flow.is_betting_over(hand) and not hand.result and hand.hidden.stub is None
    return StaffView(
        public=public_view(hand),
        street_due=dealing.street_due(hand) if hand.phase is Phase.DEALING else None,
        to_enter=tuple(seat for seat in hand.live if UNKNOWN in hand.hole(seat)),
        to_award=showdown.undecided(hand) if deciding else None,
        can_run_it_twice=can_run_it_twice(hand),
    )


def open_view(hand: Hand) -> OpenView:
    return OpenView(public_view(hand), tuple(map(hand.hole, hand.seats)))


def public_part(view: View) -> PublicView:
    return view if isinstance(view, PublicView) else view.public


def holes_in(view: View) -> dict[int, Cards]:
    """Every seat's cards, as far as this viewer knows them."""
    holes = {player.seat: player.cards for player in public_part(view).players}
    if isinstance(view, SeatView):
        holes[view.seat] = view.hole
    elif isinstance(view, OpenView):
        holes = dict(zip(holes, view.holes, strict=True))
    return holes


def prospects(view: PublicView) -> dict[int, tuple[Equity, Outs]]:
    """Each live seat's equity and outs on the board being dealt.

    This is empty until all-in hands are face up. It is worked out from the view, because allowing
    for a folded card would give that card away.
    """
    live = [player for player in view.players if player.live]
    holes = [player.cards for player in live]
    if view.phase is not Phase.DEALING or UNKNOWN in chain(*holes, *view.boards):
        return {}
    board = next(board for board in view.boards if len(board) < 5)
    seen = chain(*view.boards, *(player.cards for player in view.players))
    dead = sorted(set(seen) - {*board, *chain(*holes), UNKNOWN})
    figures = zip(equity.equities(holes, board, dead), equity.outs(holes, board, dead), strict=True)
    return dict(zip((player.seat for player in live), figures, strict=True))


def readable(hole: Cards, board: Cards) -> BestHand | None:
    """The best hand, or None before the flop or while any of the cards is unknown."""
    return best_hand(hole, board) if board and UNKNOWN not in hole + board else None


def _in_the_middle(hand: Hand) -> tuple[Pot, ...]:
    """The pots, without the bets that are still in front of players."""
    if not hand.to_act:
        return tuple(showdown.pots_in(hand))
    stakes = [staked - hand.bet(seat) for seat, staked in enumerate(hand.staked)]
    return tuple(pots.cut(stakes, hand.live, hand.dead_money))
