"""Questions about the deal, the deck and the button."""

from typing import Annotated

from engine.rulings import cards
from engine.rulings.advice import Advice
from engine.rulings.cards import Deal, Deck, Exposed, Flop
from engine.rulings.disputes import Since
from engine.setup import MOST_PLAYERS
from engine.stakes import Street
from engine.translation import gettext_lazy as _
from tournaments.rules.questions.base import (
    Actions,
    AnySeat,
    Question,
    SeatNumber,
    Seats,
    Tick,
    Widget,
    ask,
    step_kinds,
)

HAPPENED = _("What happened")
SO_FAR = _("Done in the hand so far")
SINCE = {
    Since.SAME_HAND: _("The next hand has not begun"),
    Since.NEXT_HAND: _("It has, with no substantial action"),
    Since.NEXT_ACTION: _("It has substantial action"),
    Since.BREAK: _("Over a minute into a break"),
}


class Misdeal(Question):
    """A fault in the first deal."""

    key = "misdeal"
    about_cards = True
    title = _("A misdeal?")
    fault: Deal = ask(
        HAPPENED,
        options={
            Deal.WRONG_SEAT: _("The deal began at the wrong seat"),
            Deal.DEALT_IN: _("A seat was wrongly dealt in"),
            Deal.DEALT_OUT: _("A seat was wrongly dealt out"),
            Deal.WRONG_COUNT: _("A hand has the wrong number of cards"),
            Deal.BUTTON_SHORT: _("The button is a card short"),
            Deal.BUTTON_ACTED_SHORT: _("The button acted a card short"),
            Deal.BUTTON_TWICE: _("The button got two in a row"),
        },
    )
    done: Actions = ask(SO_FAR, [])

    def advise(self) -> Advice:
        return cards.misdeal(self.fault, step_kinds(self.done))


class ExposedCard(Question):
    """Exposed and boxed cards."""

    key = "exposed-card"
    about_cards = True
    title = _("An exposed or boxed card")
    how: Exposed = ask(
        HAPPENED,
        options={
            Exposed.FIRST_TWO: _("The first or second card dealt was exposed"),
            Exposed.ONE: _("The dealer exposed one later card"),
            Exposed.TWO: _("The dealer exposed two"),
            Exposed.BOXED_ONE: _("One card is boxed"),
            Exposed.BOXED_TWO: _("Two are boxed in the first deal"),
            Exposed.FLASHED: _("A player flashed a card"),
            Exposed.SHOWN: _("A player showed with action to come"),
        },
    )
    done: Actions = ask(SO_FAR, [])

    def advise(self) -> Advice:
        return cards.exposed_card(self.how, step_kinds(self.done))


class FouledDeck(Question):
    """A card that should not be in the deck, or one that is missing."""

    key = "fouled-deck"
    about_cards = True
    title = _("A fouled deck")
    fault: Deck = ask(
        HAPPENED,
        options={
            Deck.DUPLICATE: _("A duplicate card"),
            Deck.FOREIGN: _("A joker or other stranger"),
            Deck.OTHER_BACK: _("A different back"),
            Deck.MISSING: _("A card is missing"),
        },
    )
    since: Since = ask(_("Since that hand"), Since.SAME_HAND, SINCE)

    def advise(self) -> Advice:
        return cards.fouled_deck(self.fault, self.since)


class WrongFlop(Question):
    """A four-card flop, or one with no burn."""

    key = "wrong-flop"
    about_cards = True
    title = _("Four cards, or no burn, on the flop")
    fault: Flop = ask(
        HAPPENED,
        Flop.FOUR_CARDS,
        {
            Flop.FOUR_CARDS: _("Four cards"),
            Flop.MORE_CARDS: _("More than four"),
            Flop.NO_BURN: _("No burn"),
        },
    )
    on_the_flop: Actions = ask(_("Done on this flop"), [])

    def advise(self) -> Advice:
        return cards.wrong_flop(self.fault, step_kinds(self.on_the_flop))


class PrematureCard(Question):
    """A flop, turn or river dealt before the betting was over."""

    key = "premature-card"
    about_cards = True
    title = _("A card came early")
    early: Street = ask(
        _("Dealt too soon"),
        options={
            Street.FLOP: _("The flop"),
            Street.TURN: _("The turn"),
            Street.RIVER: _("The river"),
        },
    )

    def advise(self) -> Advice:
        return cards.premature_card(self.early)


class DroppedStub(Question):
    """The rest of the deck was dropped."""

    key = "dropped-stub"
    about_cards = True
    title = _("The stub was dropped")
    in_order: Tick = ask(_("Its order can be restored"), False)
    mixed_with_muck: Tick = ask(_("It is mixed with the muck or burns"), False)

    def advise(self) -> Advice:
        return cards.dropped_stub(self.in_order, self.mixed_with_muck)


class MisplacedButton(Question):
    """A button in the wrong seat, and where it belongs."""

    key = "button"
    title = _("A misplaced button")
    done: Actions = ask(SO_FAR, [])
    last_big_blind: AnySeat = ask(_("The last hand’s big blind"), None)
    last_small_blind: AnySeat = ask(_("The last hand’s small blind, if any"), None)
    seated: Seats = ask(_("Seats taken now"), [], seldom=True)
    table_size: Annotated[SeatNumber, Widget.AMOUNT] = ask(
        _("Seats at the table"), MOST_PLAYERS, seldom=True
    )

    def advise(self) -> Advice:
        return cards.misplaced_button(
            step_kinds(self.done),
            set(self.seated),
            self.last_small_blind,
            self.last_big_blind,
            self.table_size,
        )
