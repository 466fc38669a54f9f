"""What every ruling returns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from engine.pots import Pot
from engine.translation import gettext as _

TDA = "TDA 2026"
WSOP = "WSOP 2026"
WSOP_LIVE = "WSOP 2026 live-action"


@dataclass(frozen=True, slots=True)
class Rule:
    """A citation of a rule. The rule's text is in `engine.rulebook`."""

    number: str  # "47-A", or "RP-5" for a recommended procedure
    edition: str = TDA

    @property
    def base(self) -> str:
        """The number without its letter: "47" or "RP-5"."""
        return re.sub(r"(?<=\d)-.*", "", self.number)

    def __str__(self) -> str:
        if self.number[0].isdigit():
            return _("{edition} rule {number}").format(edition=self.edition, number=self.number)
        return f"{self.edition} {self.number}"


class Verdict(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    ALL_IN = "all_in"
    MAY_RAISE = "may_raise"  # every option is open
    MAY_NOT_RAISE = "may_not_raise"
    STANDS = "stands"
    GO_BACK = "go_back"
    DEAD_HAND = "dead_hand"
    REDEAL = "redeal"
    REPLACE_CARD = "replace_card"
    SHOW = "show"
    AWARD = "award"
    YES = "yes"
    NO = "no"


@dataclass(frozen=True, slots=True)
class Outcome:
    verdict: Verdict
    words: str
    # A total for the street: the bet, the least or most allowed, or what a fold leaves in the pot.
    to: int | None = None
    seats: tuple[int, ...] = ()  # in order
    shares: tuple[int, ...] = ()  # the chips for each of `seats`
    pots: tuple[Pot, ...] = ()  # in the order paid


@dataclass(frozen=True, slots=True)
class Advice:
    outcomes: tuple[Outcome, ...]  # several where the rule leaves the choice to the floor
    working: tuple[str, ...]
    rules: tuple[Rule, ...]  # the deciding rule comes first
    may_penalise: bool = False

    @property
    def outcome(self) -> Outcome | None:
        """The only outcome, or None if the floor has to choose."""
        return None if self.choices else self.outcomes[0]

    @property
    def choices(self) -> tuple[Outcome, ...]:
        return self.outcomes if len(self.outcomes) > 1 else ()

    def because(self, reason: str, *rules: str | Rule) -> "Advice":
        """The same advice, with `reason` and its rules put at the start of the working."""
        cited = _cited((*rules, *self.rules))
        return replace(self, working=(reason, *self.working), rules=cited)

    def with_penalty(self) -> "Advice":
        return replace(self, may_penalise=True)


def advise(
    outcomes: Outcome | Iterable[Outcome], working: Iterable[str], *rules: str | Rule
) -> Advice:
    """Make an `Advice`, dropping repeated outcomes and empty lines of working.

    A rule given as a string is the TDA's.
    """
    distinct = (outcomes,) if isinstance(outcomes, Outcome) else tuple(dict.fromkeys(outcomes))
    return Advice(distinct, tuple(filter(None, working)), _cited(rules))


def _cited(rules: Iterable[str | Rule]) -> tuple[Rule, ...]:
    return tuple(dict.fromkeys(Rule(rule) if isinstance(rule, str) else rule for rule in rules))
