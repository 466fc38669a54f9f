"""One moment of a hand, as screens draw it and the API sends it.

A snapshot is made from one viewer's view of the hand, so it has no card that they may not see.
"""

from functools import lru_cache

from pydantic import BaseModel, Field

from common.phrases import Worded
from engine import history, visibility
from engine.cards import Cards
from engine.equity import Equity, Outs
from engine.history import Names
from engine.stakes import Betting
from engine.state import DECISIONS, Did, Phase
from engine.translation import joined
from engine.visibility import PlayerView, PublicView, View

# Equities take a quarter of a second before the flop, and all of a table's viewers need the same.
_prospects = lru_cache(maxsize=256)(visibility.prospects)


class PlayerSnapshot(BaseModel):
    seat: int
    name: str
    position: str
    stack: int
    bet: int
    live: bool
    all_in: bool
    shown: bool
    cards: Cards = Field(description="?? for a card that is face down or was not entered")
    did: Did | None = Field(description="The last thing done on this street")
    holds: Worded = Field(description="The best hand in words, once it is face up")
    five: Cards
    won: int
    equity: float | None = Field(default=None, description="0 to 1, once all-in hands are face up")
    outs: Cards = ()


class PotSnapshot(BaseModel):
    name: Worded
    chips: int
    seats: tuple[int, ...]


class Offer(BaseModel):
    """What the player to act may do, besides folding."""

    call: int = Field(description="Chips to add; 0 for a check")
    min_raise_to: int | None
    max_raise_to: int | None
    pot_raise_to: int | None = Field(description="A pot-sized raise, kept within those bounds")
    half_pot_raise_to: int | None


class HandSnapshot(BaseModel):
    game: Worded
    betting: Betting
    big_blind: int
    smallest_chip: int
    button: int
    phase: Phase
    street: int = Field(description="0 before the flop, to 3 on the river")
    boards: tuple[Cards, ...] = Field(description="Two when it is run twice")
    pot: int = Field(description="With the bets in front of players")
    pots: list[PotSnapshot] = Field(description="Without them; the main pot first")
    players: list[PlayerSnapshot]
    turn: int | None
    offer: Offer | None = Field(description="What the player to act may call or raise")
    to_show: tuple[int, ...] = Field(description="The seats still to show or muck, in order")
    last_action: Worded
    result: list[Worded]


def hand_snapshot(view: View, names: Names) -> HandSnapshot:
    public, holes = visibility.public_part(view), visibility.holes_in(view)
    names, stakes = history.names_for(public, names), public.setup.stakes
    face_up = public.phase is Phase.DEALING and all(
        player.shown for player in public.players if player.live
    )
    prospects = _prospects(public) if face_up else {}
    return HandSnapshot(
        game=history.game_name(stakes),
        betting=stakes.betting,
        big_blind=stakes.big_blind,
        smallest_chip=public.setup.rules.smallest_chip,
        button=public.setup.positions.button,
        phase=public.phase,
        street=public.street,
        boards=public.boards,
        pot=public.pot,
        pots=[
            PotSnapshot(name=history.pot_name(pot, public.pots), chips=pot.chips, seats=pot.seats)
            for pot in public.pots
        ],
        players=[
            _player(
                public, player, names[player.seat], holes[player.seat], prospects.get(player.seat)
            )
            for player in public.players
        ],
        turn=public.turn,
        offer=_offer(public),
        to_show=public.to_show,
        last_action=_last_action(public, names),
        result=list(history.result_lines(public, names)),
    )


def _last_action(public: PublicView, names: Names) -> str:
    """The last decision in words, with the street that it led to. Automatic steps are left out."""
    all_in = any(player.all_in for player in public.players)
    automatic = (Did.RETURN, Did.SHOW) if all_in else (Did.RETURN,)
    steps = [step for step in public.log if step.did not in automatic][-2:]
    if not (steps[-1].did is Did.BOARD and steps[0].did in DECISIONS):
        steps = steps[-1:]
    return joined(
        " · ", [history.sentence(public, step, names, only_entered=True) for step in steps]
    )


def _player(
    public: PublicView,
    player: PlayerView,
    name: str,
    cards: Cards,
    prospects: tuple[Equity, Outs] | None,
) -> PlayerSnapshot:
    steps = [step for step in public.log if step.seat == player.seat]
    recent = [
        step.did
        for step in steps
        if step.did in (Did.FOLD, Did.MUCK, Did.KILL)
        or (step.did in DECISIONS and step.street is public.street and not public.result)
    ]
    payouts = public.result.payouts if public.result else ()
    best = player.best[0] if len(player.best) == 1 else None
    return PlayerSnapshot(
        seat=player.seat,
        name=name,
        position=player.position,
        stack=player.stack,
        bet=player.bet,
        live=player.live,
        all_in=player.all_in,
        shown=player.shown,
        cards=cards,
        did=recent[-1] if recent else None,
        holds=best.description if best else "",
        five=best.five if best else (),
        won=sum(payout.to(player.seat) for payout in payouts),
        equity=float(prospects[0].share) if prospects else None,
        outs=prospects[1].to_lead if prospects else (),
    )


def _offer(public: PublicView) -> Offer | None:
    if public.options is None:
        return None
    bounds, chip = public.options.raise_to, public.setup.rules.smallest_chip

    def within(to: int) -> int | None:
        return min(max(to // chip * chip, bounds[0]), bounds[1]) if bounds else None

    price = public.player(public.turn or 0).bet + public.options.call
    return Offer(
        call=public.options.call,
        min_raise_to=bounds[0] if bounds else None,
        max_raise_to=bounds[1] if bounds else None,
        pot_raise_to=within(public.pot_raise_to),
        half_pot_raise_to=within((price + public.pot_raise_to) // 2),
    )
