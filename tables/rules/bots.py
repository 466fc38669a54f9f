"""A simple, sensible player. It is given a seat's view, so it knows no more than a person would."""

from collections import Counter
from random import Random

from engine.actions import Call, Check, Decision, Fold, RaiseTo
from engine.betting import Options
from engine.cards import RANK_OF, Cards
from engine.ranking import ACE, Category, category_of, strength
from engine.stakes import Street
from engine.visibility import SeatView

SHORT_STACK = 12  # in big blinds; with no more than this, a bot moves all-in or folds
TEN = 8  # as RANK_OF counts, from 0 for a two


def decide(view: SeatView, rng: Random) -> Decision:
    options = view.public.options
    assert options is not None
    if view.public.street is Street.PREFLOP:
        return _before_the_flop(view, options, starting_value(view.hole) + rng.gauss(0, 0.04))
    return _after_the_flop(view, options, rng)


def starting_value(hole: Cards) -> float:
    """From about 0.1 for seven-two to 1 for aces."""
    high, low = sorted((RANK_OF[card] for card in hole), reverse=True)
    if high == low:
        return 0.55 + 0.45 * high / ACE
    suited, gap = hole[0][1] == hole[1][1], high - low - 1
    return (0.5 * high + 0.27 * low) / ACE + 0.07 * suited + (0.06, 0.03, 0)[min(gap, 2)] - 0.08


def made_value(hole: Cards, board: Cards) -> float:
    """Roughly the chance of beating one opponent. A hand that is all on the board counts little."""
    made = category_of(strength(hole + board))
    board_ranks, hole_ranks = [RANK_OF[card] for card in board], [RANK_OF[card] for card in hole]
    suit, on_board = Counter(card[1] for card in board).most_common(1)[0]
    if made >= Category.STRAIGHT:
        shared = len(board) == 5 and strength(board) == strength(hole + board)
        low_flush = on_board > 3 and all(c[1] != suit or RANK_OF[c] <= TEN for c in hole)
        return 0.45 if shared or (low_flush and made <= Category.FLUSH) else 0.92
    if on_board > 3:
        return 0.2  # any card of that suit beats it
    paired = {rank for rank in hole_ranks if (board_ranks + hole_ranks).count(rank) > 1}
    if not paired:
        return 0.25 if ACE in hole_ranks else 0.1
    if len(paired) == 2 or any((board_ranks + hole_ranks).count(rank) == 3 for rank in paired):
        return 0.86
    above = len({rank for rank in board_ranks if rank > max(paired)})
    return (0.72 if min(hole_ranks) >= TEN else 0.66, 0.5, 0.38)[min(above, 2)]


def drawing_value(hole: Cards, board: Cards) -> float:
    """The chance of making a flush or a straight by the river."""
    suits = Counter(card[1] for card in hole + board)
    ranks = {RANK_OF[card] for card in hole + board}
    flush = any(suits[card[1]] == 4 for card in hole)
    runs = [set(range(low, low + 4)) for low in range(ACE - 3)]
    straight = any(run <= ranks and not run <= {RANK_OF[c] for c in board} for run in runs)
    return min(9 * flush + 8 * straight, 15) * 0.02 * (5 - len(board))


def _before_the_flop(view: SeatView, options: Options, value: float) -> Decision:
    public, bot = view.public, view.public.player(view.seat)
    big_blind, all_in = public.setup.stakes.big_blind, bot.bet + bot.stack
    price = bot.bet + options.call
    opponents = sum(player.live for player in public.players) - 1
    playable = 0.36 + 0.03 * opponents  # the fewer are left, the more hands are worth playing
    if all_in <= SHORT_STACK * big_blind:
        wanted = playable - 0.12 * (all_in < 4 * big_blind) + 0.08 * (price > big_blind)
        return _raise(view, options, all_in) if value > wanted else _check_or_fold(view, options)
    if price <= 2 * big_blind and value > playable + 0.03:
        return _raise(view, options, price * 5 // 2)
    if value > 0.88 or (value > 0.74 and price <= 4 * big_blind):
        return _raise(view, options, price * 3)
    risk, odds = options.call / all_in, options.call / (public.pot + options.call)
    wanted = playable - 0.25 + 0.6 * odds + 0.3 * risk + 0.1 * (price > big_blind)
    if options.call and value > wanted:
        return Call(view.seat)
    return _check_or_fold(view, options)


def _after_the_flop(view: SeatView, options: Options, rng: Random) -> Decision:
    public, bot = view.public, view.public.player(view.seat)
    board, opponents = public.boards[0], sum(player.live for player in public.players) - 1
    draw = drawing_value(view.hole, board)
    value = made_value(view.hole, board) - 0.04 * (opponents - 1) + rng.gauss(0, 0.05)
    price = bot.bet + options.call
    two_thirds_pot = price + (public.pot_raise_to - price) * 2 // 3
    if not options.call:
        bluff = rng.random() < 0.15 / opponents + draw
        bets = value > 0.55 or bluff
        return _raise(view, options, two_thirds_pot) if bets else Check(view.seat)
    if value > 0.8:
        return _raise(view, options, two_thirds_pot)
    odds = options.call / (public.pot + options.call)
    # A bet means a better hand than a random one, so a made hand needs more than the odds.
    return Call(view.seat) if max(value - 0.15, draw) > odds else Fold(view.seat)


def _raise(view: SeatView, options: Options, to: int) -> Decision:
    stakes, bot = view.public.setup.stakes, view.public.player(view.seat)
    others = [player for player in view.public.players if player.live and player is not bot]
    can_be_called = any(player.bet + player.stack > bot.bet + options.call for player in others)
    if options.raise_to is None or not can_be_called:
        return Call(view.seat) if options.call else Check(view.seat)
    least, most = options.raise_to
    unit = stakes.small_blind or stakes.big_blind
    committed = 3 * to > 2 * (bot.bet + bot.stack)
    return RaiseTo(view.seat, most if committed else min(max(to // unit * unit, least), most))


def _check_or_fold(view: SeatView, options: Options) -> Decision:
    return Fold(view.seat) if options.call else Check(view.seat)
