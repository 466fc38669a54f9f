"""How much a player may raise, and what to do about a bet of the wrong size."""

from collections.abc import Sequence
from dataclasses import replace

from engine.refusal import Invalid
from engine.rulings.advice import WSOP_LIVE, Advice, Outcome, Rule, Verdict, advise
from engine.rulings.spot import Spot
from engine.rulings.turns import is_substantial
from engine.stakes import Betting, Street
from engine.state import Did
from engine.translation import gettext as _
from engine.translation import sentences

TOKEN = 10  # one chip worth no more than a tenth of the bet is a token, in rule 43's sense


def minimum_raise(spot: Spot) -> Advice:
    """The least raise, and whether the betting is open to this player."""
    limit = spot.stakes.betting is Betting.FIXED_LIMIT
    size = spot.stakes.bet_size(spot.round.street) if limit else spot.round.increment
    reopening = "49-B" if limit else "49-A"
    if not spot.price:
        working = [_("Nobody has bet on this street.")]
        return advise(spot.options(), working, "45-A")
    if limit:
        arithmetic = _("The last full bet was {full:,}, and a raise adds {size:,} to that.")
    else:
        arithmetic = _(
            "The bet is {price:,}, and the largest full bet or raise so far is {size:,}."
        )
    working = [arithmetic.format(price=spot.price, full=spot.round.full_bet, size=size)]
    growth = spot.price - spot.in_front
    if closed := spot.why_closed:
        needed = spot.in_front + (-(-size // 2) if limit else size)
        if spot.price < needed and spot.has_acted:
            reopens = _("A total of {to:,} would have reopened the betting.").format(to=needed)
            closed = sentences(closed, reopens)
        return advise(spot.options(), [*working, closed], "50" if spot.is_capped else reopening)
    if not (spot.has_acted and growth):
        return advise(spot.options(), working, reopening if limit else "45-A")
    message = _(
        "The bet has grown by {growth:,} since the player acted, which reopens the betting."
    )
    return advise(spot.options(), [*working, message.format(growth=growth)], reopening, "45-A")


def pot_limit_maximum(spot: Spot, short_blinds: int = 0, antes: int = 0) -> Advice:
    """The largest bet or raise in pot-limit.

    `short_blinds` is what the blinds failed to post. `antes` are those that do not count before the
    flop.
    """
    pot, working = spot.known_pot, []
    if spot.round.street is Street.PREFLOP and short_blinds:
        message = _("Before the flop both blinds count in full, which adds {chips:,} to the pot.")
        working.append(message.format(chips=short_blinds))
        pot += short_blinds
    if spot.round.street is Street.PREFLOP and antes:
        if antes > pot:
            raise Invalid(_("The antes cannot be more than the pot."))
        working.append(_("The antes of {chips:,} count only from the flop.").format(chips=antes))
        pot -= antes
    spot = replace(spot, pot=pot, stakes=replace(spot.stakes, betting=Betting.POT_LIMIT))
    call = spot.price - spot.in_front
    if spot.price:
        message = _(
            "The pot is {pot:,}. Calling {call:,} makes it {after:,}, to add to the {price:,}."
        )
        words = _("The most is a raise to {to:,}.")
    else:
        message, words = (
            _("The pot is {pot:,}, and nobody has bet."),
            _("The most is a bet of {to:,}."),
        )
    working.append(message.format(pot=pot, call=call, after=pot + call, price=spot.price))
    rule = "56-B" if spot.round.street is Street.PREFLOP else "56-C"
    if spot.all_in is not None and spot.all_in < spot.most:
        working.append(_("The limit is {to:,}, but the player has less.").format(to=spot.most))
        return advise(spot.raise_to(spot.most), working, rule)
    return advise(Outcome(Verdict.MAY_RAISE, words.format(to=spot.most), spot.most), working, rule)


def undercall(
    spot: Spot,
    chips: Sequence[int],
    heads_up: bool = False,
    said_call: bool = False,
    after_another: bool = False,
) -> Advice:
    """Rule on too few chips for a call, put out in turn.

    `after_another` is whether this undercall followed another player's.
    """
    total, call = spot.in_front + sum(chips), spot.call()
    if not spot.in_front < total < spot.price:
        message = _("An undercall is less than the bet, but {total:,} is not less than {price:,}.")
        raise Invalid(
            message.format(total=total, price=spot.price) if chips else _("Give the chips.")
        )
    short = _("{total:,} is short of the {price:,} to call.").format(total=total, price=spot.price)
    if total == spot.all_in:
        return advise(call, [_("The player’s last chips are less than the bet.")], "43")
    if said_call:
        return advise(call, [short, _("Saying “call” commits the player to all of it.")], "53-A")
    choices = [call, _forfeit(total, total)]
    if after_another:
        message = _("Put the first undercall right. Those that followed it are for the floor.")
        return advise([*choices, _forfeit(spot.in_front, total)], [short, message], "53-C")
    if not heads_up and len(chips) == 1 and chips[0] * TOKEN <= spot.price:
        message = _("One small chip against a far larger bet is for the floor to read.")
        return advise(choices, [short, message], "43").with_penalty()
    if heads_up:
        return advise(call, [short, _("With two in the pot, it must be made good.")], "53-B")
    if len(spot.totals) == 1:
        return advise(call, [short, _("Against the opening bet, it must be made good.")], "53-B")
    working = [short, _("Against a raise, with three or more in the pot, the floor chooses.")]
    meant = max((price for price in spot.totals if spot.in_front < price < total), default=0)
    if meant and len(chips) == 1:
        working.append(_("The chip may have been meant to call {to:,}.").format(to=meant))
        choices.insert(1, _forfeit(meant, total))
    return advise(choices, working, "53-B")


def underbet(spot: Spot, to: int, street_is_over: bool) -> Advice:
    """Rule on a bet or raise below the minimum. `spot` is the betting before that bet."""
    if not spot.price < to < spot.least:
        message = _("A short bet here would be more than {price:,} and less than {least:,}.")
        raise Invalid(message.format(price=spot.price, least=spot.least))
    short = _("{to:,} is short of the least, which is {least:,}.").format(to=to, least=spot.least)
    if to == spot.all_in:
        return advise(_stands(to), [short, _("An all-in stands at its own size.")], "45-A")
    if street_is_over:
        message = _("It is too late once the next card is out, or the showdown has begun.")
        return advise(_stands(to), [short, message], "54-A")
    if spot.all_in is not None and spot.all_in < spot.least:
        message = _("The player has too few chips to make it good, so all of them go in.")
        return advise(_everyone_to(spot.all_in), [short, message], "54-A")
    message = _("It is put right at any time during the street. A caller cannot change to a raise.")
    return advise(_everyone_to(spot.least), [short, message], "54-A", Rule("142", WSOP_LIVE))


def pot_miscount(right: int, quoted: int, since: Sequence[Did], street_is_over: bool) -> Advice:
    """Rule on a pot-sized bet made at the dealer's wrong figure. `since` lists later actions."""
    if right == quoted:
        raise Invalid(_("The two amounts are the same, so nothing was miscounted."))
    if street_is_over:
        message = _("It is too late once the next card is out, or the showdown has begun.")
        return advise(_stands(quoted), [message], "54-B")
    if quoted > right:
        message = _("A bet above the pot is cut for everyone at any time during the street.")
        return advise(_everyone_to(right), [message], "54-B")
    if is_substantial(since):
        message = _(
            "A bet below the pot is made up only until substantial action, which has happened."
        )
        return advise(_stands(quoted), [message], "54-B", "38")
    message = _("There has been no substantial action, so the bet is made up to the pot.")
    return advise(_everyone_to(right), [message], "54-B", "38")


def _forfeit(left: int, total: int) -> Outcome:
    words = (
        _("The player folds, and {left:,} stays in the pot.") if left else _("The player folds.")
    )
    words = sentences(words, left < total and _("{back:,} goes back."))
    return Outcome(Verdict.FOLD, words.format(left=left, back=total - left), left)


def _stands(to: int) -> Outcome:
    return Outcome(Verdict.STANDS, _("The {to:,} stands.").format(to=to), to)


def _everyone_to(to: int) -> Outcome:
    words = _("The bet becomes {to:,}, for everyone who has put chips in since.")
    return Outcome(Verdict.GO_BACK, words.format(to=to), to)
