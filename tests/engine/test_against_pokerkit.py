"""Random hands, played side by side. docs/engine.md lists each difference that is allowed here."""

from collections import Counter
from random import Random

import pytest
from pokerkit import Automation, BettingStructure, FixedLimitTexasHoldem, NoLimitTexasHoldem

from engine import betting, cards
from engine.actions import Call, DealBoard, Fold, RaiseTo, Show
from engine.hand import act, deal
from engine.positions import first_positions
from engine.setup import Setup
from engine.stakes import AnteKind, Betting, HouseRules, Stakes, Street
from engine.state import Phase
from tests.engine.random_hands import random_decision
from tests.support import slow_except

BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
AUTOMATIC = tuple(each for each in Automation if each not in BY_HAND)


class PotLimitTexasHoldem(NoLimitTexasHoldem):
    betting_structure = BettingStructure.POT_LIMIT


def random_setup(rng, game):
    count, ante, kind = rng.randint(2, 9), rng.choice([0, 2, 10]), rng.choice(list(AnteKind))
    stacks = [rng.randint(1, rng.choice([60, 200, 2000])) for _ in range(count)]
    for blind in (0, 1):  # short blinds, and blind or ante first, are differences
        stacks[blind] = max(stacks[blind], 11 + ante)
    seats = tuple(range(1, count + 1))
    rules = HouseRules(antes_in_pot_limit=True)  # as PokerKit counts them
    stakes = Stakes(5, 10, ante, kind, game)
    positions, ante_seat = first_positions(seats, count), None
    if ante and kind is AnteKind.BUTTON:
        ante_seat, stacks[-1] = count, max(stacks[-1], 11 + ante)
    return Setup(stakes, seats, tuple(stacks), positions, rules, ante_seat=ante_seat)


def their_state(hand):
    stakes, count = hand.setup.stakes, len(hand.seats)
    everyone = stakes.ante_kind is AnteKind.EVERY_PLAYER
    payer = 1 if not hand.setup.ante_seat else count - 1 if count > 2 else 0
    forced = AUTOMATIC, everyone, stakes.ante if everyone else {payer: stakes.ante}, (5, 10)
    if stakes.betting is Betting.FIXED_LIMIT:
        game = FixedLimitTexasHoldem(*forced, 10, 20)
    elif stakes.betting is Betting.POT_LIMIT:
        game = PotLimitTexasHoldem(*forced, 10)
    else:
        game = NoLimitTexasHoldem(*forced, 10)
    state = game(hand.setup.stacks, count)
    for seat in hand.seats:
        state.deal_hole("".join(hand.hole(seat)), seat - 1)
    return state


def their_bounds(state):
    least = state.min_completion_betting_or_raising_to_amount
    return least and (least, state.max_completion_betting_or_raising_to_amount)


def known_difference(hand):
    """The rule on which a raise may be judged differently at this point."""
    now, seat = hand.round, hand.turn
    reach = max(hand.cover[other] for other in hand.live if other != seat) - now.base
    least = (betting.options(hand).raise_to or (0,))[0]
    if reach <= now.price or reach < least:
        return "a raise that nobody can call in full"
    rounds = []
    while now.before:
        rounds.append((now.price - now.before.price, now.before.increment))
        now = now.before
    if any(raised < full for raised, full in rounds):
        return "a short all-in"
    if hand.setup.stakes.betting is Betting.FIXED_LIMIT and now.street is Street.PREFLOP:
        return "the big blind in the cap" if hand.round.bets == 4 else None
    return None


def play_both(seed, game):
    """The differences met. Anything else that differs fails."""
    rng = Random(f"{seed} {game}")
    hand = deal(random_setup(rng, game), cards.shuffled(rng))
    state, met = their_state(hand), set()
    while not hand.result:
        if hand.phase is Phase.SHOWDOWN:
            hand = act(hand, Show(rng.choice(hand.live)))
            continue
        if hand.phase is Phase.DEALING:
            if state.actor_index is not None:
                assert state.checking_or_calling_amount == 0
                met.add("a turn with nobody to bet against")
                state.check_or_call()
            before, hand = len(hand.boards[0]), act(hand, DealBoard())
            state.burn_card("??")
            state.deal_board("".join(hand.boards[0][before:]))
            continue
        options = betting.options(hand)
        if state.actor_index != hand.turn - 1:
            assert not options.call
            assert known_difference(hand) == "a raise that nobody can call in full"
            return {"a turn with nobody to bet against"}
        assert state.checking_or_calling_amount == options.call
        assert state.stacks == list(hand.stacks.values())
        action = random_decision(rng, hand)
        if their_bounds(state) != options.raise_to:
            assert known_difference(hand), (seed, their_bounds(state), options)
            met.add(known_difference(hand))
            action = Call(hand.turn) if isinstance(action, RaiseTo) else action
        if isinstance(action, RaiseTo):
            state.complete_bet_or_raise_to(action.to)
        elif isinstance(action, Fold) and options.call:
            state.fold()
        else:
            action = Call(hand.turn)
            state.check_or_call()
        hand = act(hand, action)

    assert not state.status
    gaps = [
        abs(ours - theirs) for ours, theirs in zip(hand.stacks.values(), state.stacks, strict=True)
    ]
    split = [len(payout.winners) for payout in hand.result.payouts if len(payout.winners) > 1]
    assert max(gaps) <= sum(split), (seed, hand.stacks, state.stacks)
    return met | {"odd chips"} if any(gaps) else met


@pytest.mark.filterwarnings("ignore:A card being dealt")
@pytest.mark.parametrize("game", slow_except(Betting, Betting.NO_LIMIT))
def test_random_hands_agree_with_pokerkit(game):
    differences = Counter(bool(play_both(seed, game)) for seed in range(500))
    assert differences[False] > 200  # so that the allowances do not excuse everything
