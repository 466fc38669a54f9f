"""Questions about the showdown and the pot."""

from typing import Annotated

from common.field_types import Chips
from engine import cards
from engine.rulings import disputes, showdown
from engine.rulings.advice import Advice
from engine.rulings.disputes import Challenge, Since
from engine.translation import gettext_lazy as _
from tournaments.rules.questions.base import (
    Amount,
    AnySeat,
    CardsText,
    Question,
    Seat,
    SeatNumber,
    Seats,
    SomeAmount,
    Tick,
    Widget,
    ask,
)
from tournaments.rules.questions.dealing import SINCE


class WhoWins(Question):
    """The best hand, from the cards."""

    key = "who-wins"
    about_cards = True
    title = _("Who wins?")
    board: Annotated[CardsText, Widget.BOARD] = ask(_("The board"))
    holes: Annotated[dict[SeatNumber, CardsText], Widget.HOLES] = ask(_("The hands"))

    def advise(self) -> Advice:
        holes = {seat: cards.parse(hole) for seat, hole in self.holes.items()}
        return showdown.who_wins(cards.parse(self.board), holes)


class SidePots(Question):
    """The main pot and side pots, from what each seat has put in."""

    key = "side-pots"
    about_cards = True
    title = _("Side pots")
    put_in: Annotated[dict[SeatNumber, Chips], Widget.STAKES] = ask(_("What each seat has put in"))
    dead_money: Amount = ask(_("Already in the middle"), 0)
    folded: Seats = ask(_("Those of them who folded"), [])

    def advise(self) -> Advice:
        return showdown.side_pots(self.put_in, self.folded, self.dead_money)


class OddChips(Question):
    """Splitting a pot."""

    key = "odd-chips"
    about_cards = True
    title = _("A split pot, and odd chips")
    pot: SomeAmount = ask(_("The pot"))
    winners: Seats = ask(_("The winners"))
    button: Seat = ask(_("The button"))
    smallest_chip: SomeAmount = ask(_("The smallest chip in play"), seldom=True)

    def advise(self) -> Advice:
        return showdown.odd_chips(self.pot, set(self.winners), self.button, self.smallest_chip)


class OrderOfShowing(Question):
    """Who shows first."""

    key = "order-of-showing"
    about_cards = True
    title = _("Who shows first?")
    live: Seats = ask(_("Live hands"))
    button: Seat = ask(_("The button"))
    river_bettor: AnySeat = ask(_("The last to bet or raise on the river"), None)
    anyone_all_in: Tick = ask(_("A player is all-in"), False)
    betting_is_over: Tick = ask(_("There can be no more betting"), True)

    def advise(self) -> Advice:
        return showdown.order_of_showing(
            set(self.live), self.button, self.river_bettor, self.anyone_all_in, self.betting_is_over
        )


class RightToSee(Question):
    """A player asks to see another's hand."""

    key = "right-to-see"
    title = _("Asking to see a hand")
    has_cards: Tick = ask(_("Whoever asks still holds or has shown their cards"), True)
    called_the_river: Tick = ask(_("They called a bet on the river"), False)
    of_the_last_bettor: Tick = ask(_("The hand is the last river bettor’s"), False)

    def advise(self) -> Advice:
        return showdown.right_to_see(self.has_cards, self.called_the_river, self.of_the_last_bettor)


class DisputedPot(Question):
    """Whether a pot that has been pushed can still be challenged."""

    key = "disputed-pot"
    title = _("The pot went to the wrong player")
    challenge: Challenge = ask(
        _("What went wrong"),
        Challenge.READING,
        {Challenge.READING: _("A hand was misread"), Challenge.COUNT: _("The pot was miscounted")},
    )
    since: Since = ask(_("Since that hand"), Since.SAME_HAND, SINCE)

    def advise(self) -> Advice:
        return disputes.dispute(self.challenge, self.since)
