"""The words heard at a poker table."""

from engine.rulebook.searching import ranked

GLOSSARY = {
    "Add-on": "Extra chips that anyone may buy once, at a set point in some tournaments.",
    "All-in": "Having bet every chip you have. You stay in the hand to the end.",
    "Alternate": "Someone who has entered and is waiting for a seat.",
    "Ante": "A forced payment into the pot that does not count towards a bet.",
    "Big blind ante": "One ante for the whole table, paid by the big blind.",
    "Blinds": "The two forced bets, small and big, to the left of the button.",
    "Board": "The five shared cards. Also called community cards.",
    "Bounty": "A prize for knocking a player out.",
    "Boxed card": "A card lying face up in the deck.",
    "Bubble": "The stage when the next player out is the last to win nothing.",
    "Burn": "The top card, put aside unseen before the flop, turn and river.",
    "Bust": "To lose all your chips.",
    "Button": "The disc that marks who acts last after the flop. It moves left each hand.",
    "Buy-in": "The price of entering, which goes into the prize pool.",
    "Cap": "The most bets allowed on one street in fixed-limit.",
    "Check-raise": "To check, and then raise when someone bets in the same round.",
    "Chip race": "A deal of cards to share out odd chips in a colour-up.",
    "Chop": "To split a pot, or to agree to split the prizes.",
    "Colour-up": "Changing small chips that are no longer needed for larger ones.",
    "Dead button": "A button at an empty seat, so that nobody skips the big blind.",
    "Dead hand": "A hand that can no longer win.",
    "Draw": "A hand that needs another card to become a straight or flush.",
    "Final table": "The last table left in a tournament.",
    "Floor": "The staff who run the room and make rulings.",
    "Freezeout": "A tournament with no rebuys or re-entries.",
    "Hand-for-hand": "Every table plays one hand and waits for the rest. Used on the bubble.",
    "Heads-up": "With only two players.",
    "Hole cards": "Your own two cards. Also called pocket cards.",
    "In the money": "Certain to win a prize.",
    "Kicker": (
        "A card among your best five that is not part of the pair or other match. It breaks ties."
    ),
    "Late registration": "Entering after play has begun.",
    "Level": "A period of time in which the blinds stay the same.",
    "Limp": "To call the big blind before the flop, without raising.",
    "Misdeal": "A mistake that means the hand is dealt again.",
    "Muck": "The pile of discarded cards, or to throw your hand into it.",
    "Nuts": "The best hand that the board makes possible.",
    "Orbit": "One trip of the button round the table. Also called a round.",
    "Outs": "The unseen cards that would put a hand ahead.",
    "Pocket pair": "Two hole cards of the same rank.",
    "Pot": "The chips that have been bet in a hand.",
    "Rebuy": "More chips, bought on the same entry.",
    "Re-entry": "Entering again after you bust, with a new stack and seat.",
    "Running it twice": (
        "Dealing the rest of the board twice after an all-in, each time for half the pot. Only "
        "where the house allows it."
    ),
    "Set": "Three of a kind made with a pocket pair. With one hole card it is called trips.",
    "Showdown": "Turning cards up after the last bets, to find the winner.",
    "Side pot": "Bets beyond what an all-in player could match. That player cannot win them.",
    "Stack": "The chips you have in front of you.",
    "Straddle": (
        "An optional extra blind that raises the price and acts last before the flop. Only where "
        "the house allows it."
    ),
    "Street": "A stage of the hand, with its round of betting.",
    "String bet": "A bet put out in more than one movement, which is not allowed.",
    "Stub": "The part of the deck that has not been dealt.",
    "Suited": "Of the same suit. Otherwise two cards are offsuit.",
    "Three-bet": "The first re-raise of a round.",
    "Wheel": "The lowest straight: ace, two, three, four, five.",
}


def define(query: str) -> dict[str, str]:
    """The matching terms with their meanings.

    Only the terms are searched, since a common word would match dozens of meanings.
    """
    return {term: GLOSSARY[term] for term in ranked(query, GLOSSARY, lambda term: [term])}
