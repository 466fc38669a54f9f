"""How long a pot that has been pushed can be challenged (TDA 2026 rule 24)."""

from enum import StrEnum

from engine.rulings.advice import Advice, Outcome, Verdict, advise
from engine.translation import gettext as _

BREAK_SECONDS = 60


class Challenge(StrEnum):
    READING = "reading"  # the wrong hand was given the pot
    COUNT = "count"  # the pot was miscounted or split wrongly


class Since(StrEnum):
    """How far play has gone since the hand in question."""

    SAME_HAND = "same_hand"  # the next hand has not begun
    NEXT_HAND = "next_hand"  # the next hand has begun, with no substantial action yet
    NEXT_ACTION = "next_action"  # the next hand has substantial action
    BREAK = "break"  # the hand ended in a break, more than a minute ago


def dispute(challenge: Challenge, since: Since) -> Advice:
    if since is Since.BREAK:
        reason = _("When a hand ends in a break, it can be challenged for {seconds} seconds.")
    elif challenge is Challenge.READING:
        reason = _("The reading of a hand can be challenged until the next hand begins.")
    else:
        reason = _("A pot’s count can be challenged until substantial action in the next hand.")
    if since is Since.SAME_HAND or (since, challenge) == (Since.NEXT_HAND, Challenge.COUNT):
        outcome = Outcome(Verdict.YES, _("It is in time, so the award can be corrected."))
    else:
        outcome = Outcome(Verdict.NO, _("It is too late, and the award stands."))
    return advise(outcome, [reason.format(seconds=BREAK_SECONDS)], "24")
