"""The deck, and mistakes in dealing."""

from engine.rulebook.entries import Subject, derived, part, roberts, wsop, wsop_cash

rule = Subject("Dealing and its errors").rule
ERRORS = (
    rule(
        "37",
        "Misdeals and fouled decks",
        part(
            "A",
            (
                "These are misdeals, and the floor can find others: the first card goes to the "
                "wrong seat; a seat is dealt in or left out wrongly; a player has too many or too "
                "few cards (see rule 39); two or more cards turn up boxed during the deal; the "
                "dealer exposes the first card, the second card, or any two hole cards."
            ),
        ),
        part("B", "It is not a misdeal if the button gets two cards one after the other."),
        part(
            "C",
            (
                "The hand is dealt again with the same button, blinds and players. If you missed "
                "the first deal you may play the second. For a penalty, the two make one hand."
            ),
        ),
        part("D", "Once there is substantial action (rule 38), it is too late to call a misdeal."),
        part(
            "E",
            (
                "A deck with two of the same card, or a card that does not belong to the game, is "
                "fouled. The hand is void however far it has gone, and every bet is returned, if "
                "this is raised within the time in rule 24."
            ),
        ),
        roberts(
            "If the dealer exposes just one later hole card, the deal is completed and that "
            "player gets the next card in its place. The exposed card becomes the first burn."
        ),
        wsop_cash(
            "You cannot choose to keep a card that the dealer exposed, but you do keep one "
            "that you exposed yourself. A deck that is a card short does not void a hand."
        ),
        wsop(
            "A single boxed card is shown and set aside, and the deal continues. A card with a "
            "different back fouls the deck. A player who missed the first deal cannot play the "
            "second."
        ),
        words="boxed card, exposed card, flashed card, flipped card, redeal, duplicate card",
    ),
    rule(
        "38",
        "Substantial action",
        (
            "This is the point after which many mistakes can no longer be undone. It is reached "
            "when three players have acted in turn, or when two have and at least one of them put "
            "in chips. Posting a blind does not count."
        ),
        derived("One check and one fold are not enough, since no chips went in."),
        example=(
            "A raise and a fold are substantial action. Two folds are not, until a third player "
            "acts."
        ),
        words="SA, significant action, too late, action has occurred",
    ),
    rule(
        "39",
        "The button is missing a card",
        (
            "If you are on the button and were dealt only one card, say so. You can have the "
            "second even after substantial action (rule 38). If you act before speaking up, your "
            "hand is dead."
        ),
        words="one card, short a card, too few cards",
    ),
    rule(
        "40",
        "The wrong number of cards, and burns",
        (
            "After substantial action (rule 38), a hand that turns out to have too many or too few "
            "cards is dead, and the others play on. The dealer burns one card for each street as "
            "usual, never more or fewer to make up for it."
        ),
        words="three cards, one card, extra card, burn card, dead hand",
    ),
    rule(
        "41",
        "Mistakes on the flop",
        part(
            "A",
            (
                "If the flop has four cards, seen or not, all four are scrambled face down. The "
                "floor draws one blind, to serve as the next burn. The other three are the flop."
            ),
        ),
        part(
            "B",
            (
                "If the dealer forgot to burn and nobody has acted, the three cards are scrambled, "
                "one becomes the burn, and the next card off the deck completes the flop. If "
                "anyone has acted, if only to check, the flop is kept and one card is burned "
                "before the turn."
            ),
        ),
        part(
            "D",
            (
                "Cards that go back into the deck are shuffled in face down. RP-5 covers cards "
                "dealt too soon."
            ),
        ),
        wsop_cash(
            "If five or more were turned up, they are shuffled back into the deck and the flop "
            "is dealt anew."
        ),
        words="four-card flop, 4 card flop, no burn, forgot to burn, extra flop card",
    ),
    rule(
        "RP-5",
        "A board card dealt too soon",
        (
            "A flop, turn or river that comes before the betting is over does not play. Leave its "
            "burn card in place and let the players finish the round. Then shuffle what came early "
            "into the rest of the deck, and deal the street again without burning."
        ),
        "Robert’s Rules handles an early turn in another way, which is not used here.",
        words="premature flop, premature turn, premature river, early card, burn and turn",
    ),
    rule(
        "RP-4",
        "A dropped deck",
        (
            "If the undealt cards are dropped, they are put back as they were when that can be "
            "done. When it cannot, they are shuffled. Folded and burned cards join that shuffle "
            "only if they have become mixed in."
        ),
        words="dropped stub, mixed with the muck, spilled cards",
    ),
    rule(
        "RP-14",
        "Errors that no rule covers",
        (
            "When a dealing mistake fits none of the rules, the floor may make up a remedy that "
            "keeps the cards random."
        ),
        words="randomness, dealer mistake, unusual situation",
    ),
    rule(
        "67",
        "Protecting your hand",
        (
            "If your cards are swept up or fouled and nobody can be sure which they were, the hand "
            "is gone. So are your chips that had been called, but you get back a bet or raise that "
            "nobody had called. Cards that can be picked out for certain remain in play."
        ),
        words="dealer mucked my hand, accidentally killed, fouled hand, card protector",
    ),
    rule(
        "28",
        "Changing the deck",
        (
            "A fresh deck comes in with a new dealer or a new level, or when house rules say. "
            "Players cannot ask for one."
        ),
        words="new deck, new setup, deck change",
    ),
    rule(
        "30",
        "No rabbit hunting",
        "When a hand ends early, the cards that would have come are not shown.",
        words="rabbit hunt, see the river, what would have come",
    ),
)
