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
    Street.PREFLOP: _("Pre-flop"),
    Street.FLOP: _("Flop"),
    Street.TURN: _("Turn"),
    Street.RIVER: _("River"),
}
GAMES = {
    Betting.NO_LIMIT: _("No-limit"),
    Betting.POT_LIMIT: _("Pot-limit"),
    Betting.FIXED_LIMIT: _("Fixed-limit"),
}
POT = _("The pot, with all the bets")
IN_FRONT = _("The player’s own bet or blind")
HEADS_UP = _("Only two are in the pot")
SAID_RAISE = _("“Raise” was said first")
STREET_IS_OVER = _("The next card is out, or the showdown has begun")


class AboutABet(Question):
    street: Street = ask(_("Street"), Street.FLOP, STREETS)
    bets: Amounts = ask(_("The bet, and each raise’s total"), [])
    in_front: Amount = ask(IN_FRONT, 0, seldom=True)
    has_acted: Tick = ask(_("The player has already acted on this street"), False, seldom=True)
    pot: AnyAmount = ask(POT, None, seldom=True)
    behind: AnyAmount = ask(_("The player’s chips behind"), None, seldom=True)
    betting: Betting = ask(_("Game"), Betting.NO_LIMIT, GAMES, seldom=True)
    big_blind: SomeAmount = ask(_("Big blind"), seldom=True)
    bet_cap: Annotated[int, Field(ge=0, le=10), NOT_BOOL, Widget.AMOUNT] = ask(
        _("Fixed-limit cap, or 0 for none"), TDA.bet_cap, seldom=True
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

    stack: AnyAmount = ask(_("The player’s stack before this action"), None, seldom=True)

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
    title = _("The least raise, and who may raise")
    in_front: Amount = ask(IN_FRONT, 0)
    has_acted: Tick = ask(_("The player has already acted on this street"), False)

    def advise(self) -> Advice:
        return sizes.minimum_raise(self.spot)


class PotLimit(AboutABet):
    """The pot-limit maximum."""

    key = "pot-limit"
    title = _("The pot-limit maximum")
    in_front: Amount = ask(IN_FRONT, 0)
    pot: SomeAmount = ask(POT)
    short_blinds: Amount = ask(_("Missing from a dead or short blind"), 0, seldom=True)
    antes: Amount = ask(_("Antes that do not count yet"), 0, seldom=True)

    def advise(self) -> Advice:
        return sizes.pot_limit_maximum(self.spot, self.short_blinds, self.antes)


class SilentChips(AboutChipsPutOut):
    """One oversized chip, several chips, and chips already in front."""

    key = "chips"
    title = _("Chips put out in silence")
    chips: ChipList = ask(_("Chips put out"))
    last_chips: Tick = ask(_("They are the player’s last"), False)
    said_raise: Tick = ask(SAID_RAISE, False)
    earlier: ChipList = ask(_("Chips that were already in front"), [], seldom=True)
    taken_back: ChipList = ask(_("Those of them that were taken back"), [], seldom=True)
    gathered: Tick = ask(_("Old and new were pushed out together"), False, seldom=True)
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
    title = _("Something was said")
    said: Said = ask(
        _("The player said"),
        options={
            Said.NUMBER: _("Only a number"),
            Said.RAISE: _("Bet or raise"),
            Said.CALL: _("Call"),
            Said.CHECK: _("Check"),
            Said.FOLD: _("Fold"),
            Said.ALL_IN: _("All-in"),
            Said.POT: _("Pot"),
            Said.IF: _("If… then…"),
        },
    )
    amount: AnyAmount = ask(_("The number, if any"), None)
    chips: ChipList = ask(_("Chips put out as well"), [], seldom=True)
    first: First = ask(
        _("What came first"),
        First.WORDS,
        {
            First.WORDS: _("The words"),
            First.CHIPS: _("The chips"),
            First.TOGETHER: _("Both at once"),
        },
        seldom=True,
    )
    unclear: Tick = ask(_("The words were unclear, or not heard by all"), False, seldom=True)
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
    title = _("An unclear number")
    pot: SomeAmount = ask(POT)
    number: SomeAmount = ask(_("The number said, such as 5"))

    def advise(self) -> Advice:
        return spoken.unclear_number(self.spot, self.number)


class StringBet(AboutChipsPutOut):
    """Going back to the stack for more."""

    key = "string-bet"
    title = _("A string bet")
    chips: ChipList = ask(_("Chips in the first movement"))
    said_raise: Tick = ask(SAID_RAISE, False)
    named: AnyAmount = ask(_("An amount named beforehand"), None, seldom=True)

    @property
    def out(self) -> int:
        return self.in_front + sum(self.chips)

    def advise(self) -> Advice:
        return spoken.string_bet(self.spot, self.chips, self.said_raise, self.named)


class Undercall(AboutChipsPutOut):
    """Too little to call."""

    key = "undercall"
    title = _("Too little to call")
    chips: ChipList = ask(_("Chips put out"))
    heads_up: Tick = ask(HEADS_UP, False)
    said_call: Tick = ask(_("“Call” was said"), False)
    after_another: Tick = ask(_("It followed another undercall"), False, seldom=True)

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
    title = _("Too small a bet or raise")
    bets: Amounts = ask(_("Any bet and raises before it"), [])
    to: SomeAmount = ask(_("The short bet or raise’s total"))
    street_is_over: Tick = ask(STREET_IS_OVER, False)

    @property
    def out(self) -> int:
        return self.to

    def advise(self) -> Advice:
        return sizes.underbet(self.spot, self.to, self.street_is_over)


class PotMiscount(Question):
    """A pot-sized bet made at the dealer's wrong figure."""

    key = "pot-miscount"
    title = _("A miscounted pot bet")
    quoted: SomeAmount = ask(_("The bet as it was made"))
    right: SomeAmount = ask(_("What it should have been"))
    since: Actions = ask(_("Done after it"), [])
    street_is_over: Tick = ask(STREET_IS_OVER, False)

    def advise(self) -> Advice:
        return sizes.pot_miscount(
            self.right, self.quoted, step_kinds(self.since), self.street_is_over
        )


class OutOfTurn(AboutChipsPutOut):
    """An action out of turn."""

    key = "out-of-turn"
    title = _("Action out of turn")
    early: Done = ask(_("Done out of turn"), options=DONE)
    to: AnyAmount = ask(_("Its total, if a bet or raise"), None)
    bets_since: Amounts = ask(_("Any bet or raise by those passed over"), [])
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
    title = _("A player was skipped")
    behind_them: Actions = ask(_("Done behind them"))
    had_time: Tick = ask(_("They had time to speak up"), True)

    def advise(self) -> Advice:
        return turns.skipped_player(step_kinds(self.behind_them), self.had_time)


class SubstantialAction(Question):
    """Whether there has been substantial action."""

    key = "substantial-action"
    title = _("Substantial action?")
    done: Actions = ask(_("Done in the hand so far"), [])

    def advise(self) -> Advice:
        return turns.substantial_action(step_kinds(self.done))
