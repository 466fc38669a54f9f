"""Decks hold the cards that were folded unseen, so they are sealed while anybody can use those."""

from django.db.models import QuerySet

from common import bulk
from tables import records
from tables.models import Hand
from tables.records import SEALED


def unseal(hands: QuerySet[Hand]) -> None:
    """So that they outlast the key. One that this key cannot open is kept for the key that can."""
    sealed = hands.filter(deck__startswith=SEALED).exclude(settled_at=None)
    opened = ((records.deck_in(stored), pk) for stored, pk in sealed.values_list("deck", "pk"))
    bulk.set_values(Hand, ["deck"], (("".join(deck), pk) for deck, pk in opened if deck))


def seal(hands: QuerySet[Hand]) -> None:
    clear = hands.exclude(deck__startswith=SEALED).values_list("deck", "pk")
    decks = ((records.deck_in(stored), pk) for stored, pk in clear)
    bulk.set_values(Hand, ["deck"], ((records.seal(deck), pk) for deck, pk in decks if deck))
