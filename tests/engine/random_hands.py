"""Seeded hands that favour the awkward: short stacks, dead blinds, odd chips and the floor."""

from random import Random

from engine import betting, cards, flow
from engine.actions import (
    Award,
    Call,
    Correct,
    DealBoard,
    Fold,
    Forfeit,
    Kill,
    LetStand,
    Muck,
    RaiseTo,
    RunItTwice,
    Show,
    Void,
)
from engine.hand import act, can_run_it_twice, deal
from engine.positions import Positions, clockwise, first_positions
from engine.setup import Setup, Straddle
from engine.stakes import AnteKind, HouseRules, Stakes
from engine.state import Phase
from engine.visibility import staff_view

MOST_ACTIONS = 400


def random_setup(rng, game):
    big = rng.choice([2, 10, 15, 100])
    small = rng.choice([big // 2, big // 2, 2 * big // 3, big])
    ante = rng.choice([0, 0, 1, big])
    stakes = Stakes(small, big, ante, rng.choice(list(AnteKind)), game)
    seats = rng.sample(range(1, 11), rng.choice([2, 2, 3, 3, 4, 5, 6, 9, 10]))
    stacks = {seat: rng.randint(1, big * rng.choice([2, 6, 15, 100])) for seat in seats}
    positions = first_positions(seats, rng.randint(1, 10))
    if len(seats) > 2 and rng.random() < 0.2:
        positions = Positions(positions.button, None, positions.small_blind)
    straddles = ()
    under_the_gun = clockwise(seats, positions.big_blind)[0]
    if len(seats) > 2 and stacks[under_the_gun] >= 3 * big and rng.random() < 0.2:
        straddles = (Straddle(under_the_gun, 2 * big),)
    rules = HouseRules(
        bet_cap=rng.choice([4, 5]),
        ante_first=rng.random() < 0.3,
        antes_in_pot_limit=rng.random() < 0.3,
        smallest_chip=rng.choice([1, 1, 5]),
        straddles=True,
        run_it_twice=True,
    )
    last_two = len(seats) == 2 and rng.random() < 0.5
    stacks = tuple(stacks.values())
    ante_seat = None
    if stakes.ante_kind is AnteKind.BUTTON and positions.button not in seats:
        stakes = Stakes(small, big, betting=game)
    elif stakes.ante_kind is AnteKind.BUTTON and ante:
        ante_seat = positions.button
    return Setup(
        stakes, tuple(seats), stacks, positions, rules, straddles, ante_seat, last_two=last_two
    )


def random_decision(rng, hand):
    options, roll = betting.options(hand), rng.random()
    if options.raise_to and roll < 0.35:
        least, most = options.raise_to
        return RaiseTo(hand.turn, rng.choice([least, least, most, rng.randint(least, most)]))
    return Fold(hand.turn) if roll > (0.75 if options.call else 0.97) else Call(hand.turn)


def wrong_amount(rng, hand):
    seat, call = hand.turn, betting.to_call(hand, hand.turn)
    if hand.behind(seat) > call and (not call or rng.random() < 0.5):
        return LetStand(seat, hand.round.price + rng.randint(1, hand.behind(seat) - call))
    return Forfeit(seat, hand.bet(seat) + rng.randrange(call))


def random_correction(rng, hand):
    payout = rng.choice(hand.result.payouts)
    others = [seat for seat in payout.pot.seats if seat != payout.winners[0]]
    return others and Correct(payout.winners[0], rng.choice(others), payout.shares[0])


def random_action(rng, hand):
    seat = rng.choice(hand.live)
    if rng.random() < 0.002:
        return Void()
    if rng.random() < 0.03 and not (seat in hand.shown and hand.phase is Phase.SHOWDOWN):
        return Kill(seat)
    if hand.turn:
        return wrong_amount(rng, hand) if rng.random() < 0.02 else random_decision(rng, hand)
    if can_run_it_twice(hand) and rng.random() < 0.3:
        return RunItTwice()
    if hand.phase is Phase.DEALING:
        return DealBoard()
    if pot := staff_view(hand).to_award:  # nobody entered a card, so any one player may have won
        outer = [(each, winners) for each, winners in hand.awarded if each.run == pot.run]
        beaten = {seat for each, winners in outer for seat in each.seats if seat not in winners}
        return Award((rng.choice([seat for seat in pot.seats if seat not in beaten]),))
    seat = rng.choice([seat for seat in hand.live if seat not in hand.shown])
    return Muck(seat) if rng.random() < 0.4 and not flow.is_anyone_all_in(hand) else Show(seat)


def random_hand(seed, game, with_deck=True):
    """Every state that it passes through."""
    rng = Random(f"{seed} {game}")
    states = [deal(random_setup(rng, game), cards.shuffled(rng) if with_deck else None)]
    while not states[-1].result and len(states) < MOST_ACTIONS:
        states.append(act(states[-1], random_action(rng, states[-1])))
    misread = not with_deck and states[-1].result.payouts and rng.random() < 0.3
    if misread and (correction := random_correction(rng, states[-1])):
        states.append(act(states[-1], correction))
    return states
