"""Cards, written as PHH writes them: a rank and a suit, such as "As" or "Td"."""

import re
from collections.abc import Sequence
from random import Random
from typing import NewType

from engine.refusal import Invalid
from engine.translation import gettext as _

Card = NewType("Card", str)
Cards = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK: Cards = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
UNKNOWN = Card("??")  # dealt, but nobody has entered it, or this viewer may not see it
FACE_DOWN: Cards = (UNKNOWN, UNKNOWN)

PIPS = {"c": "♣\ufe0e", "d": "♦\ufe0e", "h": "♥\ufe0e", "s": "♠\ufe0e"}  # as text, not emoji
RANK_OF = {card: RANKS.index(card[0]) for card in DECK}
_KNOWN = frozenset(DECK)
_KNOWN_OR_UNKNOWN = _KNOWN | {UNKNOWN}
_SPELLINGS = {
    spelling: card
    for card in _KNOWN_OR_UNKNOWN
    for spelling in (card, card.lower(), card.upper(), card.swapcase())
}
_TWO_CHARACTERS = re.compile("..?")
_NORMALISE = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, ", \t\r\n\N{VARIATION SELECTOR-16}")


def parse(text: str) -> Cards:
    """Read cards as people type them: "AsKd", "as, kd", "10♥ 9♥", or "??" for an unknown card."""
    if not text.isalnum() or "1" in text:
        text = text.translate(_NORMALISE).replace("10", "T")
    try:
        return tuple(map(_SPELLINGS.__getitem__, _TWO_CHARACTERS.findall(text)))
    except KeyError as unknown:
        raise not_a_card(unknown.args[0]) from None


def not_a_card(text: str) -> Invalid:
    return Invalid(
        _("“{text}” is not a card. Write a rank and a suit, as in As or Td.").format(text=text)
    )


def check_distinct(cards: Sequence[Card]) -> None:
    """Refuse a foreign card or a duplicate, either of which fouls a deck (TDA 2026 rule 37-E)."""
    if len(_KNOWN.intersection(cards)) + cards.count(UNKNOWN) == len(cards):
        return
    seen = set()
    for card in cards:
        if card not in _KNOWN_OR_UNKNOWN:
            raise not_a_card(card)
        if card in seen and card != UNKNOWN:
            raise Invalid(_("There is a duplicate card: {card} appears twice.").format(card=card))
        seen.add(card)


def check_known(cards: Sequence[Card]) -> None:
    check_distinct(cards)
    if UNKNOWN in cards:
        raise Invalid(_("Every card must be known."))


def shuffled(randomness: Random) -> Cards:
    return tuple(randomness.sample(DECK, len(DECK)))


def with_pip(card: Card) -> str:
    """The card as a screen shows it, such as "10♥"."""
    return card[0].replace("T", "10") + PIPS[card[1]]


def label(hole: Sequence[Card]) -> str:
    """A starting hand's short name: "AKs", "T9o" or "77"."""
    check_known(hole)
    if len(hole) != 2:
        raise Invalid(_("A hand has two hole cards."))
    high, low = sorted(hole, key=RANK_OF.__getitem__, reverse=True)
    if high[0] == low[0]:
        return high[0] * 2
    return high[0] + low[0] + ("s" if high[1] == low[1] else "o")
