"""Whose turn it was, and how much has happened since."""

from collections.abc import Sequence

from engine.refusal import Invalid
from engine.rulings.advice import Advice, Outcome, Verdict, advise
from engine.rulings.spot import Spot
from engine.state import Did
from engine.translation import gettext as _

_NO_CHIPS = {Did.FOLD, Did.CHECK}


def is_substantial(actions: Sequence[Did]) -> bool:
    """Whether these actions in turn are substantial (TDA 2026 rule 38). Blinds do not count."""
    return len(actions) >= 3 or (len(actions) == 2 and not _NO_CHIPS.issuperset(actions))


def how_much_action(actions: Sequence[Did]) -> str:
    """A sentence that explains whether these actions are substantial."""
    if len(actions) >= 3:
        return _("Three or more actions are substantial, whatever they were.")
    if is_substantial(actions):
        return _("Two actions are substantial when chips went in, as they did.")
    if len(actions) == 2:
        return _("Two actions with no chips are not substantial.")
    return _("One action is never substantial.") if actions else _("Nobody has acted.")


def substantial_action(actions: Sequence[Did]) -> Advice:
    if is_substantial(actions):
        outcome = Outcome(Verdict.YES, _("There has been substantial action."))
    else:
        outcome = Outcome(Verdict.NO, _("There has been no substantial action."))
    return advise(outcome, [how_much_action(actions), _("Blinds are not actions.")], "38")


def out_of_turn(
    spot: Spot,
    early: Did,
    to: int | None = None,
    bets_since: Sequence[int] = (),
    heads_up: bool = False,
) -> Advice:
    """Rule on an action out of turn.

    `spot` is what the offender faced. `bets_since` are the bets and raises that the skipped players
    went on to make.
    """
    current = spot.then(bets_since)
    if early is Did.FOLD:
        fold = Outcome(Verdict.FOLD, _("The fold stands."), spot.in_front)
        advice = advise(fold, [_("A fold out of turn always stands.")], "55-A", "60")
    elif heads_up and early is Did.CHECK:
        reason = _("With two in the hand, whoever checks early cannot bet or raise on that street.")
        facing = current.price > current.in_front
        words = _("The player may call {to:,} or fold.") if facing else _("The check stands.")
        verdict = Verdict.MAY_NOT_RAISE if facing else Verdict.CHECK
        advice = advise(
            Outcome(verdict, words.format(to=current.price), current.price), [reason], "55-B"
        )
    elif bets_since:
        reason = _(
            "The bet has changed to {to:,}, so the early action is void and any chips go back."
        )
        advice = advise(current.options(), [reason.format(to=current.price)], "55-A")
    else:
        working = [
            _("Go back to the player whose turn it is."),
            _("The early action binds unless somebody bets or raises first."),
            _("Checks, calls and folds change nothing."),
        ]
        advice = advise(_early_action(spot, early, to), working, "55-A")
    return advice.with_penalty()


def skipped_player(behind: Sequence[Did], had_time: bool = True) -> Advice:
    """Rule on a player whose turn was skipped.

    `behind` lists the actions made after them. `had_time` is whether they had time to speak up.
    """
    if not behind:
        raise Invalid(_("Give what was done behind the player who was skipped."))
    if not (had_time and is_substantial(behind)):
        back = Outcome(Verdict.GO_BACK, _("Go back to the player who was skipped."))
        reason = how_much_action(behind) if had_time else _("The player had no time to speak up.")
        return advise(back, [reason, _("What was done behind them was out of turn.")], "55-A", "38")
    choices = [
        Outcome(Verdict.MAY_NOT_RAISE, _("The hand is live, but may not bet or raise.")),
        Outcome(Verdict.DEAD_HAND, _("The hand is dead.")),
        Outcome(Verdict.MAY_RAISE, _("The hand is live, with every option.")),
    ]
    reason = _("The player had time to speak up, so the actions behind them stand.")
    return advise(choices, [how_much_action(behind), reason], "55-A", "38")


def _early_action(spot: Spot, early: Did, to: int | None) -> Outcome:
    if early is Did.CHECK and spot.price > spot.in_front:
        words = _("There is a bet, so the player may only call {to:,} or fold.")
        return Outcome(Verdict.MAY_NOT_RAISE, words.format(to=spot.price), spot.price)
    return spot.call() if early in (Did.CHECK, Did.CALL) else spot.raise_to(to or spot.least)
