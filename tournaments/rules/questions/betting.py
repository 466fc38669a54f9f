"""Questions about a bet, and about whose turn it was."""

from typing import Annotated

from pydantic import Field

from common.field_types import NOT_BOOL
from engine.refusal import Invalid
from engine.rulings import chips, sizes, spoken, turns
from engine.rulings.advice import Advice
from engine.rulings.spoken import First, Said
from engine.rulings.spot import Spot
from engine.stakes import TDA, Betting, Stakes, Street
from engine.state import Did
from engine.translation import gettext as _
from engine.translation import gettext_lazy
from tournaments.rules.questions.base import (
    DONE,
    Actions,
    Amount,
    Amounts,
    AnyAmount,
    ChipList,
    Done,
    Question,
    SomeAmount,
    Tick,
    Widget,
    ask,
    step_kinds,
)

STREETS = {
    Street.PREFLOP: gettext_lazy("Pre-flop"),
    Street.FLOP: gettext_lazy("Flop"),
    Street.TURN: gettext_lazy("Turn"),
    Street.RIVER: gettext_lazy("River"),
}
GAMES = {
    Betting.NO_LIMIT: gettext_lazy("No-limit"),
    Betting.POT_LIMIT: gettext_lazy("Pot-limit"),
    Betting.FIXED_LIMIT: gettext_lazy("Fixed-limit"),
}
POT = gettext_lazy("The pot, with all the bets")
IN_FRONT = gettext_lazy("The player’s own bet or blind")
HEADS_UP = gettext_lazy("Only two are in the pot")
SAID_RAISE = gettext_lazy("“Raise” was said first")
STREET_IS_OVER = gettext_lazy("The next card is out, or the showdown has begun")


class AboutABet(Question):
    street: Street = ask(gettext_lazy("Street"), Street.FLOP, STREETS)
    bets: Amounts = ask(gettext_lazy("The bet, and each raise’s total"), [])
    in_front: Amount = ask(IN_FRONT, 0, seldom=True)
    has_acted: Tick = ask(
        gettext_lazy("The player has already acted on this street"), False, seldom=True
    )
    pot: AnyAmount = ask(POT, None, seldom=True)
    behind: AnyAmount = ask(gettext_lazy("The player’s chips behind"), None, seldom=True)
    betting: Betting = ask(gettext_lazy("Game"), Betting.NO_LIMIT, GAMES, seldom=True)
    big_blind: SomeAmount = ask(gettext_lazy("Big blind"), seldom=True)
    bet_cap: Annotated[int, Field(ge=0, le=10), NOT_BOOL, Widget.AMOUNT] = ask(
        gettext_lazy("Fixed-limit cap, or 0 for none"), TDA.bet_cap, seldom=True
    )

    @property
    def spot(self) -> Spot:
        return Spot.after(
            Stakes(0, self.big_blind, betting=self.betting),
            self.street,
            self.bets,
            in_front=self.in_front,
            has_acted=self.has_acted,
            pot=self.pot,
            all_in=self.all_in,
            bet_cap=self.bet_cap or None,
        )

    @property
    def all_in(self) -> int | None:
        """The player's total for the street with every chip in, if it is known."""
        return self.in_front + self.behind if self.behind else None


class AboutChipsPutOut(AboutABet):
    """A question about chips that the player has put out.

    `behind` is what the player has left afterwards. A tracked hand has not recorded those chips
    yet, so it gives `stack`, the chips before the action, instead.
    """

    stack: AnyAmount = ask(gettext_lazy("The player’s stack before this action"), None, seldom=True)

    @property
    def out(self) -> int:
        """All that is now in front of the player."""
        raise NotImplementedError

    @property
    def out_before(self) -> int:
        """What was in front of the player before this action."""
        return self.in_front

    @property
    def all_in(self) -> int | None:
        if self.behind is not None:
            return self.out + self.behind or None
        if not self.stack:
            return None
        if self.out > (most := self.out_before + self.stack):
            message = _("{out:,} is more than the {most:,} that the player had. Check their stack.")
            raise Invalid(message.format(out=self.out, most=most))
        return most


class MinimumRaise(AboutABet):
    """The least raise, and whether the betting is reopened."""

    key = "minimum-raise"
    title = gettext_lazy("The least raise, and who may raise")
    in_front: Amount = ask(IN_FRONT, 0)
    has_acted: Tick = ask(gettext_lazy("The player has already acted on this street"), False)

    def advise(self) -> Advice:
        return sizes.minimum_raise(self.spot)


class PotLimit(AboutABet):
    """The pot-limit maximum."""

    key = "pot-limit"
    title = gettext_lazy("The pot-limit maximum")
    in_front: Amount = ask(IN_FRONT, 0)
    pot: SomeAmount = ask(POT)
    short_blinds: Amount = ask(gettext_lazy("Missing from a dead or short blind"), 0, seldom=True)
    antes: Amount = ask(gettext_lazy("Antes that do not count yet"), 0, seldom=True)

    def advise(self) -> Advice:
        return sizes.pot_limit_maximum(self.spot, self.short_blinds, self.antes)


class SilentChips(AboutChipsPutOut):
    """One oversized chip, several chips, and chips already in front."""

    key = "chips"
    title = gettext_lazy("Chips put out in silence")
    chips: ChipList = ask(gettext_lazy("Chips put out"))
    last_chips: Tick = ask(gettext_lazy("They are the player’s last"), False)
    said_raise: Tick = ask(SAID_RAISE, False)
    earlier: ChipList = ask(gettext_lazy("Chips that were already in front"), [], seldom=True)
    taken_back: ChipList = ask(gettext_lazy("Those of them that were taken back"), [], seldom=True)
    gathered: Tick = ask(gettext_lazy("Old and new were pushed out together"), False, seldom=True)
    heads_up: Tick = ask(HEADS_UP, False, seldom=True)

    @property
    def out(self) -> int:
        earlier = sum(self.earlier) or self.in_front
        return earlier - sum(self.taken_back) + sum(self.chips)

    @property
    def out_before(self) -> int:
        return self.in_front or sum(self.earlier)

    def advise(self) -> Advice:
        if self.last_chips and self.behind:
            message = _("They cannot be the player’s last chips with {chips:,} left behind.")
            raise Invalid(message.format(chips=self.behind))
        return chips.silent_chips(
            self.spot,
            self.chips,
            self.last_chips,
            self.said_raise,
            self.earlier,
            self.taken_back,
            self.gathered,
            self.heads_up,
        )


class SpokenBet(AboutChipsPutOut):
    """What was said, and what counts if the chips disagree."""

    key = "spoken"
    title = gettext_lazy("Something was said")
    said: Said = ask(
        gettext_lazy("The player said"),
        options={
            Said.NUMBER: gettext_lazy("Only a number"),
            Said.RAISE: gettext_lazy("Bet or raise"),
            Said.CALL: gettext_lazy("Call"),
            Said.CHECK: gettext_lazy("Check"),
            Said.FOLD: gettext_lazy("Fold"),
            Said.ALL_IN: gettext_lazy("All-in"),
            Said.POT: gettext_lazy("Pot"),
            Said.IF: gettext_lazy("If… then…"),
        },
    )
    amount: AnyAmount = ask(gettext_lazy("The number, if any"), None)
    chips: ChipList = ask(gettext_lazy("Chips put out as well"), [], seldom=True)
    first: First = ask(
        gettext_lazy("What came first"),
        First.WORDS,
        {
            First.WORDS: gettext_lazy("The words"),
            First.CHIPS: gettext_lazy("The chips"),
            First.TOGETHER: gettext_lazy("Both at once"),
        },
        seldom=True,
    )
    unclear: Tick = ask(
        gettext_lazy("The words were unclear, or not heard by all"), False, seldom=True
    )
    heads_up: Tick = ask(HEADS_UP, False, seldom=True)

    @property
    def out(self) -> int:
        return self.in_front + sum(self.chips)

    def advise(self) -> Advice:
        if not self.chips:
            return spoken.spoken_bet(self.spot, self.said, self.amount, self.heads_up)
        return spoken.words_and_chips(
            self.spot,
            self.said,
            self.amount,
            self.chips,
            self.first,
            not self.unclear,
            self.heads_up,
        )


class UnclearNumber(AboutABet):
    """A number such as “five”, which could be 500 or 5,000."""

    key = "unclear-number"
    title = gettext_lazy("An unclear number")
    pot: SomeAmount = ask(POT)
    number: SomeAmount = ask(gettext_lazy("The number said, such as 5"))

    def advise(self) -> Advice:
        return spoken.unclear_number(self.spot, self.number)


class StringBet(AboutChipsPutOut):
    """Going back to the stack for more."""

    key = "string-bet"
    title = gettext_lazy("A string bet")
    chips: ChipList = ask(gettext_lazy("Chips in the first movement"))
    said_raise: Tick = ask(SAID_RAISE, False)
    named: AnyAmount = ask(gettext_lazy("An amount named beforehand"), None, seldom=True)

    @property
    def out(self) -> int:
        return self.in_front + sum(self.chips)

    def advise(self) -> Advice:
        return spoken.string_bet(self.spot, self.chips, self.said_raise, self.named)


class Undercall(AboutChipsPutOut):
    """Too little to call."""

    key = "undercall"
    title = gettext_lazy("Too little to call")
    chips: ChipList = ask(gettext_lazy("Chips put out"))
    heads_up: Tick = ask(HEADS_UP, False)
    said_call: Tick = ask(gettext_lazy("“Call” was said"), False)
    after_another: Tick = ask(gettext_lazy("It followed another undercall"), False, seldom=True)

    @property
    def out(self) -> int:
        return self.in_front + sum(self.chips)

    def advise(self) -> Advice:
        return sizes.undercall(
            self.spot, self.chips, self.heads_up, self.said_call, self.after_another
        )


class Underbet(AboutChipsPutOut):
    """A bet or raise below the least."""

    key = "underbet"
    title = gettext_lazy("Too small a bet or raise")
    bets: Amounts = ask(gettext_lazy("Any bet and raises before it"), [])
    to: SomeAmount = ask(gettext_lazy("The short bet or raise’s total"))
    street_is_over: Tick = ask(STREET_IS_OVER, False)

    @property
    def out(self) -> int:
        return self.to

    def advise(self) -> Advice:
        return sizes.underbet(self.spot, self.to, self.street_is_over)


class PotMiscount(Question):
    """A pot-sized bet made at the dealer's wrong figure."""

    key = "pot-miscount"
    title = gettext_lazy("A miscounted pot bet")
    quoted: SomeAmount = ask(gettext_lazy("The bet as it was made"))
    right: SomeAmount = ask(gettext_lazy("What it should have been"))
    since: Actions = ask(gettext_lazy("Done after it"), [])
    street_is_over: Tick = ask(STREET_IS_OVER, False)

    def advise(self) -> Advice:
        return sizes.pot_miscount(
            self.right, self.quoted, step_kinds(self.since), self.street_is_over
        )


class OutOfTurn(AboutChipsPutOut):
    """An action out of turn."""

    key = "out-of-turn"
    title = gettext_lazy("Action out of turn")
    early: Done = ask(gettext_lazy("Done out of turn"), options=DONE)
    to: AnyAmount = ask(gettext_lazy("Its total, if a bet or raise"), None)
    bets_since: Amounts = ask(gettext_lazy("Any bet or raise by those passed over"), [])
    heads_up: Tick = ask(HEADS_UP, False)

    @property
    def out(self) -> int:
        return (self.to if self.early == "raise" else None) or self.in_front

    def advise(self) -> Advice:
        return turns.out_of_turn(
            self.spot, Did(self.early), self.to, self.bets_since, self.heads_up
        )


class SkippedPlayer(Question):
    """A player whose turn was passed over."""

    key = "skipped"
    title = gettext_lazy("A player was skipped")
    behind_them: Actions = ask(gettext_lazy("Done behind them"))
    had_time: Tick = ask(gettext_lazy("They had time to speak up"), True)

    def advise(self) -> Advice:
        return turns.skipped_player(step_kinds(self.behind_them), self.had_time)


class SubstantialAction(Question):
    """Whether there has been substantial action."""

    key = "substantial-action"
    title = gettext_lazy("Substantial action?")
    done: Actions = ask(gettext_lazy("Done in the hand so far"), [])

    def advise(self) -> Advice:
        return turns.substantial_action(step_kinds(self.done))
