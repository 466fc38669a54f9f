"""The cases are numbered as in the reference material's rules: T from the TDA, W from other
rulebooks, and D derived.
"""

from engine.rulings.spot import Spot
from engine.stakes import Stakes, Street
from engine.state import Did
from tests.engine.felt import GAMES


def spot(game, *bets, street=Street.FLOP, **more):
    name, _, blinds = game.rpartition(" ")
    small, big = map(int, blinds.split("/"))
    return Spot.after(Stakes(small, big, betting=GAMES[name or "NL"]), street, bets, **more)


def preflop(game, *bets, **more):
    return spot(game, *bets, street=Street.PREFLOP, **more)


def did(words):
    return [Did(word) for word in words.split()]


def ruled(advice):
    """The one answer, with the rule that decides it."""
    assert advice.working
    return advice.outcome.verdict, advice.outcome.to, advice.rules[0].number


def choices(advice):
    assert advice.outcome is None
    return [(each.verdict, each.to) for each in advice.choices]
