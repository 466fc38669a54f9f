"""Sealing and unsealing stored decks.

A deck shows the cards that were folded unseen, so it stays sealed until its tournament is over.
"""

from django.db.models import QuerySet

from common import bulk
from tables import records
from tables.models import Hand
from tables.records import SEALED


def unseal(hands: QuerySet[Hand]) -> None:
    """Store settled hands' decks in the clear, so that they survive a change of SECRET_KEY.

    A deck that was sealed under another key is left as it is, in case that key is restored.
    """
    sealed = hands.filter(deck__startswith=SEALED).exclude(settled_at=None)
    opened = ((records.deck_in(stored), pk) for stored, pk in sealed.values_list("deck", "pk"))
    bulk.set_values(Hand, ["deck"], (("".join(deck), pk) for deck, pk in opened if deck))


def seal(hands: QuerySet[Hand]) -> None:
    clear = hands.exclude(deck__startswith=SEALED).values_list("deck", "pk")
    decks = ((records.deck_in(stored), pk) for stored, pk in clear)
    bulk.set_values(Hand, ["deck"], ((records.seal(deck), pk) for deck, pk in decks if deck))
