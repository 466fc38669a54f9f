"""Reading chips that were put out with no amount named."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from engine.refusal import Invalid
from engine.rulings.advice import WSOP, Advice, Rule, advise
from engine.rulings.sizes import undercall
from engine.rulings.spot import Spot
from engine.translation import gettext as _


def silent_chips(
    spot: Spot,
    chips: Sequence[int],
    last_chips: bool = False,
    said_raise: bool = False,
    earlier: Sequence[int] = (),
    taken_back: Sequence[int] = (),
    gathered: bool = False,
    heads_up: bool = False,
) -> Advice:
    """Rule on chips that were put out with no amount named.

    `earlier` are the chips that the player already had in front, which may be worth more than their
    bet. `gathered` is whether those were picked up and pushed out with the new chips.
    """
    if not chips or min((*chips, *earlier)) < 1:
        raise Invalid(_("Give the chips that were put out, each worth at least 1."))
    earlier = earlier or [spot.in_front] * bool(spot.in_front)
    if not spot.in_front and sum(earlier) < spot.price:
        spot = spot.with_in_front(sum(earlier))
    if Counter(taken_back) - Counter(earlier):
        raise Invalid(_("Only a chip that was in front of the player can have been taken back."))
    left = list((Counter(earlier) - Counter(taken_back)).elements())
    total = sum(left) + sum(chips)
    if last_chips and not taken_back:
        spot = replace(spot, all_in=total)

    if said_raise or not spot.price:
        return _whole_amount_counts(spot, total, said_raise, len(chips))
    if total < spot.price:
        if spot.all_in == total:
            return advise(spot.call(), [_("The player’s last chips are less than the bet.")], "43")
        if taken_back:
            reason = _("A player who faces a raise and takes a chip back can no longer fold.")
            return advise(spot.call(), [reason], "48-B")
        return undercall(spot, chips, heads_up)
    if not earlier:
        return _read_new_chips(spot, chips, 0)
    if sum(earlier) >= spot.price:
        reason = _("The chips already in front covered the call, so all that is out is one bet.")
        return by_half_a_raise(spot, total).because(reason, "48")
    if not left:
        reason = _("The earlier chips were taken back, so only the new ones are read.")
        return _read_new_chips(spot, chips, 0).because(reason, "48")
    if taken_back:
        reason = _("Some of the earlier chips were taken back, so all that is out is one bet.")
        return by_half_a_raise(spot, total).because(reason, "48")
    reason = _("The {chips:,} already in front was left alone.").format(chips=sum(left))
    untouched = _read_new_chips(spot, chips, sum(left)).because(reason, "48")
    if not gathered:
        return untouched
    as_one = _read_new_chips(spot, [*left, *chips], 0)
    reason = _("Old and new chips pushed out together may be read as one bet of {total:,}.")
    working = [reason.format(total=total), *as_one.working]
    return advise([*as_one.outcomes, *untouched.outcomes], working, "48", "47", Rule("98-e", WSOP))


def by_half_a_raise(spot: Spot, total: int) -> Advice:
    """Apply the 50% rule to a total of at least the call, where nobody said “raise”."""
    half = spot.price - (spot.price - spot.least) // 2
    if total == spot.price:
        return advise(spot.call(), [_("That is exactly the call.")], "43")
    if total == spot.all_in:
        reason = _("These are the player’s last chips, so they go in whatever their size.")
        return advise(spot.raise_to(total), [reason, spot.why_adjusted(total)], "45-A")
    if total < half:
        reason = _(
            "A raise takes half the least raise or more, which is {half:,}. {total:,} is less."
        )
        working = [reason.format(half=half, total=total), _change_due(total - spot.price)]
        return advise(spot.call(), working, "45-A")
    reason = _(
        "A raise takes half the least raise or more, which is {half:,}. {total:,} is enough."
    )
    working = [reason.format(half=half, total=total), spot.why_adjusted(total)]
    return advise(spot.raise_to(total), working, "45-A")


def _whole_amount_counts(spot: Spot, total: int, said_raise: bool, count: int) -> Advice:
    reason = _("“Raise” came first") if said_raise else _("There is no bet to call")
    working = _("{reason}, so the whole {total:,} counts.").format(reason=reason, total=total)
    return advise(
        spot.raise_to(total), [working, spot.why_adjusted(total)], "46" if count == 1 else "47"
    )


def _read_new_chips(spot: Spot, chips: Sequence[int], already_out: int) -> Advice:
    """Apply the rules for one chip (46) and for several (47), on top of `already_out`."""
    total = already_out + sum(chips)
    if len(chips) == 1 and total > spot.price:
        reason = _("One oversized chip against a bet is a call, even a player’s last.")
        return advise(spot.call(), [reason, _change_due(total - spot.price)], "46")
    if total == spot.price:
        return by_half_a_raise(spot, total)
    figures = {"chip": min(chips), "rest": total - min(chips), "price": spot.price}
    if figures["rest"] < spot.price:
        reason = _(
            "Without one {chip:,} chip, {rest:,} is short of the {price:,}: all were needed."
        )
        return advise(
            spot.call(), [reason.format(**figures), _change_due(total - spot.price)], "47"
        )
    reason = _("Without one {chip:,} chip, {rest:,} still covers the {price:,}.")
    return by_half_a_raise(spot, total).because(reason.format(**figures), "47")


def _change_due(chips: int) -> str:
    return _("{chips:,} goes back.").format(chips=chips)
