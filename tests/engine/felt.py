"""Hands written the way a poker room would say them. Seat 1 is on the button's left."""

from engine import betting, cards
from engine.hand import act, deal
from engine.phh import notation
from engine.positions import first_positions
from engine.setup import Setup
from engine.stakes import AnteKind, Betting, HouseRules, Stakes

DEEP = 100_000
GAMES = {"NL": Betting.NO_LIMIT, "PL": Betting.POT_LIMIT, "FL": Betting.FIXED_LIMIT}
BOARD = "d db 2c7d8h, d db Js, d db 3s"  # helps no hand used in these tests


def table(game, stacks, *, ante=0, bb_ante=0, positions=None, rules=None, **more):
    """`game` is the blinds, as in "1/2" or "FL 10/20". `stacks` may be a number of deep ones."""
    name, _, blinds = game.rpartition(" ")
    small, big = map(int, blinds.split("/"))
    stacks = [DEEP] * stacks if isinstance(stacks, int) else stacks
    seats = tuple(range(1, len(stacks) + 1))
    kind = AnteKind.EVERY_PLAYER if ante else AnteKind.BIG_BLIND
    return Setup(
        Stakes(small, big, ante or bb_ante, kind, GAMES[name or "NL"]),
        seats,
        tuple(stacks),
        positions or first_positions(seats, len(seats)),
        rules or HouseRules(),
        **more,
    )


def play(game, stacks, actions="", holes="", **more):
    known = {seat: cards.parse(hole) for seat, hole in enumerate(holes.split(), 1)}
    return then(deal(table(game, stacks, **more), holes=known), actions)


def on_the_flop(game, stacks, actions="", **more):
    """Everybody has limped, and `stacks` are what they have left."""
    big_blind = int(game.rpartition("/")[2])
    stacks = [DEEP] * stacks if isinstance(stacks, int) else stacks
    hand = play(game, [stack + big_blind for stack in stacks], **more)
    return then(check_around(hand), f"d db ??????, {actions}")


def then(hand, actions):
    for line in actions.split(","):
        if action := notation.parse(line):
            hand = act(hand, action)
    return hand


def check_around(hand):
    while hand.turn:
        hand = then(hand, f"p{hand.turn} cc")
    return hand


def check_down(hand, board=BOARD):
    for street in board.split(","):
        hand = then(check_around(hand), street)
    return check_around(hand)


def offer(hand):
    """Whose turn it is, what they must add to call, and the bounds of a raise."""
    options = betting.options(hand)
    return hand.turn, options.call, options.raise_to


def least_raise(hand):
    return betting.options(hand).raise_to[0]


def stacks(hand):
    return list(hand.stacks.values())
