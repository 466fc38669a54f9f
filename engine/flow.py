"""What follows by itself once somebody has acted: the next turn, street or showdown."""

from engine import dealing, pots, showdown
from engine.state import Did, Hand, Phase, Player, Step


def next_to_act(players: tuple[Player, ...], price: int, after: int) -> int | None:
    """The seat whose turn it is, looking clockwise from the player at index `after`."""
    for player in players[after + 1 :] + players[: after + 1]:
        if player.live and player.stack and (player.acted_at is None or player.bet < price):
            # With nobody left to bet against, a player acts only to answer a larger bet.
            for other in players:
                if other.live and other is not player and (other.stack or other.bet > player.bet):
                    return player.seat
            return None
    return None


def pass_turn(hand: Hand, after: int) -> Hand:
    turn = next_to_act(hand.players, hand.round.price, after)
    return close_round(hand) if turn is None else hand._replace(phase=Phase.BETTING, turn=turn)


def close_round(hand: Hand) -> Hand:
    """Give back what nobody called, and pull the bets in."""
    log = hand.log
    stakes = [player.staked for player in hand.players]
    players = [
        Player(seat, stack, 0, staked, None, live, shown)
        for seat, stack, _bet, staked, _acted_at, live, shown in hand.players
    ]
    if excess := pots.uncalled(stakes):
        place = stakes.index(max(stakes))
        bettor = players[place]
        players[place] = bettor._replace(stack=bettor.stack + excess, staked=bettor.staked - excess)
        log += (Step(Did.RETURN, hand.round.street, bettor.seat, excess),)
    return carry_on(hand._replace(players=tuple(players), log=log, phase=Phase.DEALING, turn=None))


def carry_on(hand: Hand) -> Hand:
    """From a moment when no bet is pending."""
    if len(hand.live) == 1:
        return showdown.settle(hand)
    if is_betting_over(hand) and not all(player.stack for player in hand.live):
        hand = _turn_face_up(hand)
    return hand if dealing.street_due(hand) else showdown.settle(hand)


def is_betting_over(hand: Hand) -> bool:
    """For the whole hand, and not only for this street."""
    if hand.phase is Phase.BETTING:
        return False
    if hand.phase is not Phase.DEALING or len(hand.boards[0]) == 5:
        return True
    return len([player for player in hand.players if player.live and player.stack]) < 2


def _turn_face_up(hand: Hand) -> Hand:
    """Every hand in every pot, before any more cards (TDA 2026 rule 17)."""
    hidden = [seat for seat in showdown.order(hand) if not hand.player(seat).shown]
    return hand._replace(
        players=tuple(each._replace(shown=each.shown or each.live) for each in hand.players),
        log=(*hand.log, *(Step(Did.SHOW, hand.round.street, seat) for seat in hidden)),
    )
