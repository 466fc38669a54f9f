"""The words heard at a poker table."""

from engine.rulebook.searching import ranked
from engine.translation import gettext as _

GLOSSARY = {
    _("Add-on"): _("Extra chips that anyone may buy once, at a set point in some tournaments."),
    _("All-in"): _("Having bet every chip you have. You stay in the hand to the end."),
    _("Alternate"): _("Someone who has entered and is waiting for a seat."),
    _("Ante"): _("A forced payment into the pot that does not count towards a bet."),
    _("Big blind ante"): _("One ante for the whole table, paid by the big blind."),
    _("Blinds"): _("The two forced bets, small and big, to the left of the button."),
    _("Board"): _("The five shared cards. Also called community cards."),
    _("Bounty"): _("A prize for knocking a player out."),
    _("Boxed card"): _("A card lying face up in the deck."),
    _("Bubble"): _("The stage when the next player out is the last to win nothing."),
    _("Burn"): _("The top card, put aside unseen before the flop, turn and river."),
    _("Bust"): _("To lose all your chips."),
    _("Button"): _("The disc that marks who acts last after the flop. It moves left each hand."),
    _("Buy-in"): _("The price of entering, which goes into the prize pool."),
    _("Cap"): _("The most bets allowed on one street in fixed-limit."),
    _("Check-raise"): _("To check, and then raise when someone bets in the same round."),
    _("Chip race"): _("A deal of cards to share out odd chips in a colour-up."),
    _("Chop"): _("To split a pot, or to agree to split the prizes."),
    _("Colour-up"): _("Changing small chips that are no longer needed for larger ones."),
    _("Dead button"): _("A button at an empty seat, so that nobody skips the big blind."),
    _("Dead hand"): _("A hand that can no longer win."),
    _("Draw"): _("A hand that needs another card to become a straight or flush."),
    _("Final table"): _("The last table left in a tournament."),
    _("Floor"): _("The staff who run the room and make rulings."),
    _("Freezeout"): _("A tournament with no rebuys or re-entries."),
    _("Hand-for-hand"): _("Every table plays one hand and waits for the rest. Used on the bubble."),
    _("Heads-up"): _("With only two players."),
    _("Hole cards"): _("Your own two cards. Also called pocket cards."),
    _("In the money"): _("Certain to win a prize."),
    _("Kicker"): _(
        "A card among your best five that is not part of the pair or other match. It breaks ties."
    ),
    _("Late registration"): _("Entering after play has begun."),
    _("Level"): _("A period of time in which the blinds stay the same."),
    _("Limp"): _("To call the big blind before the flop, without raising."),
    _("Misdeal"): _("A mistake that means the hand is dealt again."),
    _("Muck"): _("The pile of discarded cards, or to throw your hand into it."),
    _("Nuts"): _("The best hand that the board makes possible."),
    _("Orbit"): _("One trip of the button round the table. Also called a round."),
    _("Outs"): _("The unseen cards that would put a hand ahead."),
    _("Pocket pair"): _("Two hole cards of the same rank."),
    _("Pot"): _("The chips that have been bet in a hand."),
    _("Rebuy"): _("More chips, bought on the same entry."),
    _("Re-entry"): _("Entering again after you bust, with a new stack and seat."),
    _("Running it twice"): _(
        "Dealing the rest of the board twice after an all-in, each time for half the pot. Only "
        "where the house allows it."
    ),
    _("Set"): _("Three of a kind made with a pocket pair. With one hole card it is called trips."),
    _("Showdown"): _("Turning cards up after the last bets, to find the winner."),
    _("Side pot"): _("Bets beyond what an all-in player could match. That player cannot win them."),
    _("Stack"): _("The chips you have in front of you."),
    _("Straddle"): _(
        "An optional extra blind that raises the price and acts last before the flop. Only where "
        "the house allows it."
    ),
    _("Street"): _("A stage of the hand, with its round of betting."),
    _("String bet"): _("A bet put out in more than one movement, which is not allowed."),
    _("Stub"): _("The part of the deck that has not been dealt."),
    _("Suited"): _("Of the same suit. Otherwise two cards are offsuit."),
    _("Three-bet"): _("The first re-raise of a round."),
    _("Wheel"): _("The lowest straight: ace, two, three, four, five."),
}


def define(query: str) -> dict[str, str]:
    """The matching terms with their meanings.

    Only the terms are searched, since a common word would match dozens of meanings.
    """
    return {term: GLOSSARY[term] for term in ranked(query, GLOSSARY, lambda term: [term])}
