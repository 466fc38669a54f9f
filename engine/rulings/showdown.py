"""Who shows, who wins, and how the chips are divided."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain

from engine import history, pots
from engine.cards import Cards, check_known, with_pip
from engine.descriptions import best_hand
from engine.positions import clockwise
from engine.refusal import Invalid
from engine.rulings.advice import Advice, Outcome, Verdict, advise
from engine.setup import MOST_PLAYERS
from engine.translation import gettext as _


def order_of_showing(
    seats: Collection[int],
    button: int,
    river_bettor: int | None = None,
    all_in: bool = False,
    betting_is_over: bool = True,
) -> Advice:
    """Who shows first.

    `seats` have live hands, and `river_bettor` made the last bet or raise on the river.
    """
    _check_two_or_more(seats)
    if river_bettor is not None and river_bettor not in seats:
        raise Invalid(_("Seat {seat} has no live hand.").format(seat=river_bettor))
    if not betting_is_over:
        wait = Outcome(Verdict.NO, _("No hand is shown yet."))
        reason = _("Cards stay face down while two players can still bet, whoever else is all-in.")
        return advise(wait, [reason], "17")
    order = tuple(clockwise(seats, river_bettor - 1 if river_bettor else button))
    if all_in:
        all_at_once = Outcome(Verdict.SHOW, _("Every hand is turned up now."), seats=order)
        working = [
            _("That is before any more cards, and nobody may muck."),
            _("Side pots are paid before the main pot."),
        ]
        return advise(all_at_once, working, "17")
    if river_bettor:
        reason = _("Seat {seat} made the last bet or raise on the river.")
    else:
        reason = _("Nobody bet on the river, and seat {seat} is the first after the button.")
    words = _("Seat {seat} shows first, and then {others}.")
    outcome = Outcome(
        Verdict.SHOW, words.format(seat=order[0], others=_seats(order[1:])), seats=order
    )
    return advise(
        outcome, [reason.format(seat=order[0]), _("Earlier streets do not matter.")], "18"
    )


def right_to_see(has_cards: bool, called_the_river: bool, of_the_last_bettor: bool) -> Advice:
    """Rule on a player's request to see another's hand.

    `has_cards` is whether the player who asks still has their cards or has shown them.
    """
    shown = Outcome(Verdict.YES, _("The hand must be shown."))
    unseen = Outcome(Verdict.NO, _("The hand need not be shown."))
    if not has_cards:
        return advise(unseen, [_("A player who has mucked cannot ask.")], "19")
    if called_the_river and of_the_last_bettor:
        return advise(shown, [_("Whoever called the river has paid to see the last bettor.")], "19")
    reason = _("Only a river caller has a right, and only to the last bettor’s hand.")
    return advise([shown, unseen], [reason, _("Any other request is for the floor.")], "19")


def who_wins(board: Cards, holes: Mapping[int, Cards]) -> Advice:
    """Read the hands at a showdown. `holes` are by seat."""
    _check_two_or_more(holes)
    if len(board) != 5:
        raise Invalid(
            _("The board has five cards, and {count} were given.").format(count=len(board))
        )
    if short := [seat for seat, hole in holes.items() if len(hole) != 2]:
        raise Invalid(_("Give both of seat {seat}’s cards.").format(seat=short[0]))
    check_known([*board, *chain(*holes.values())])
    hands = {seat: best_hand(hole, board) for seat, hole in sorted(holes.items())}
    ranked = sorted(hands, key=lambda seat: -hands[seat].strength)
    best = hands[ranked[0]]
    winners = tuple(seat for seat in ranked if hands[seat].strength == best.strength)
    working = [
        _("Seat {seat} has {hand}: {five}.").format(
            seat=seat, hand=hands[seat].description, five=" ".join(map(with_pip, hands[seat].five))
        )
        for seat in ranked
    ]
    if len(winners) > 1:
        words = _("Seats {seats} split the pot, with {hand}.")
        working.append(_("Only five cards play, and suits never decide a pot."))
    else:
        words = _("Seat {seats} wins, with {hand}.")
        if (second := hands[ranked[1]]).category is best.category and second.name == best.name:
            working.append(_("The other cards of the five decide it."))
    words = words.format(seats=_listed(winners), hand=best.name)
    return advise(Outcome(Verdict.AWARD, words, seats=winners), working, "13")


def side_pots(
    put_in: Mapping[int, int], folded: Collection[int] = (), dead_money: int = 0
) -> Advice:
    """Work out the main pot and the side pots.

    `put_in` is each seat's stake, and `dead_money` is what was in the middle before those stakes.
    A seat that put in 0 was all-in already, so it plays for the dead money alone.
    """
    live = sorted(seat for seat in put_in if seat not in folded and (put_in[seat] or dead_money))
    working = []
    if left_out := sorted(put_in.keys() - {*live, *folded}):
        message = _(
            "With nothing put in here, {seats} can win only what was already in the middle. "
            "Give that amount."
        )
        working.append(message.format(seats=_seats(left_out)))
        if len(live) < 2:
            raise Invalid(working[0])
    _check_two_or_more(live)
    stakes = [put_in.get(seat, 0) for seat in range(MOST_PLAYERS + 1)]
    if excess := pots.uncalled(stakes):
        stakes[seat := stakes.index(max(stakes))] -= excess
        message = _("Seat {seat} takes back {chips:,}, which nobody matched.")
        working.append(message.format(seat=seat, chips=excess))
    most = max(stakes[seat] for seat in live)
    if above := [seat for seat, stake in enumerate(stakes) if stake > most]:
        message = _(
            "No live hand matched {chips:,} of the stakes of {seats}. "
            "It goes to whichever of them was the last to give up."
        )
        chips = sum(stakes[seat] - most for seat in above)
        working.append(message.format(chips=chips, seats=_seats(above)))
        stakes = [min(stake, most) for stake in stakes]
    all_pots, below = pots.cut(stakes, live, dead_money), 0
    for pot in all_pots:
        if pot.up_to:
            message = _("{pot} takes up to {layer:,} from each stake, and is for {seats}.")
        else:
            message = _("{pot} takes nothing from these stakes, and is for {seats}.")
        name = history.pot_name(pot, all_pots).capitalize()
        working.append(message.format(pot=name, layer=pot.up_to - below, seats=_seats(pot.seats)))
        below = pot.up_to
    if dead_money:
        working.append(
            _("The {chips:,} in the middle is in the main pot.").format(chips=dead_money)
        )
    if len(all_pots) > 1:
        working.append(_("Pay the last side pot first, and the main pot last."))
    sizes = "; ".join(
        _("{pot} is {chips:,}").format(pot=history.pot_name(pot, all_pots), chips=pot.chips)
        for pot in all_pots
    )
    return advise(
        Outcome(Verdict.AWARD, f"{sizes.capitalize()}.", pots=tuple(all_pots[::-1])), working, "23"
    )


def odd_chips(pot: int, winners: Collection[int], button: int, smallest_chip: int) -> Advice:
    _check_two_or_more(winners)
    if smallest_chip < 1 or pot < 1 or pot % smallest_chip:
        message = _("A pot of {pot:,} cannot be made of {chip:,} chips.")
        raise Invalid(message.format(pot=pot, chip=smallest_chip))
    order = tuple(clockwise(winners, button))
    shares = pots.split(pot, len(order), smallest_chip)
    words = ", ".join(
        _("seat {seat} takes {chips:,}").format(seat=seat, chips=chips)
        for seat, chips in zip(order, shares, strict=True)
    )
    working = [_("The pot divides evenly.")]
    if odd := pot - shares[-1] * len(order):
        message = _("In {chip:,} chips that is {share:,} each, with {odd:,} over.")
        working = [
            message.format(chip=smallest_chip, share=shares[-1], odd=odd),
            _("Odd chips go one each, clockwise from the button."),
        ]
    outcome = Outcome(Verdict.AWARD, f"{words.capitalize()}.", seats=order, shares=shares)
    return advise(outcome, working, "21")


def _check_two_or_more(seats: Collection[int]) -> None:
    if len(set(seats)) < 2:
        raise Invalid(_("Give at least two seats."))


def _listed(seats: Iterable[int]) -> str:
    *most, last = map(str, seats)
    return _("{most} and {last}").format(most=", ".join(most), last=last) if most else last


def _seats(seats: Collection[int]) -> str:
    return (_("seats {seats}") if len(seats) > 1 else _("seat {seats}")).format(
        seats=_listed(seats)
    )
