"""Seals the settled decks of tournaments that have not finished, which were stored in the clear."""

from typing import Any

from django.db import migrations
from django.db.models import Prefetch

from engine import cards
from tables import records

BATCH = 500


def seal(apps: Any, schema_editor: Any) -> None:
    Hand, HandAction = apps.get_model("tables", "Hand"), apps.get_model("tables", "HandAction")
    flights = apps.get_model("tournaments", "Flight").objects.filter(tournament__finished_at=None)
    unfinished = set(flights.values_list("room", flat=True))
    # A finish can be undone, so every hand needs its public deck.
    clear = Hand.objects.exclude(deck="").exclude(deck__startswith=records.SEALED)
    ids = list(clear.values_list("pk", flat=True))
    actions = Prefetch("actions", HandAction.objects.order_by("number"))
    for start in range(0, len(ids), BATCH):
        some = Hand.objects.filter(pk__in=ids[start : start + BATCH])
        hands = list(some.select_related("table").prefetch_related(actions))
        for hand in hands:
            deck, rows = cards.parse(hand.deck), [each.action for each in hand.actions.all()]
            *_earlier, last = records.states(hand.setup, deck, rows)
            hand.public_deck = records.public_deck(deck, last)
            if hand.table.room_id in unfinished:
                hand.deck = records.seal(deck)
        Hand.objects.bulk_update(hands, ["deck", "public_deck"])


def unseal(apps: Any, schema_editor: Any) -> None:
    hands = apps.get_model("tables", "Hand").objects.exclude(settled_at=None)
    sealed = hands.filter(deck__startswith=records.SEALED)
    for pk, stored in list(sealed.values_list("pk", "deck")):
        if deck := records.deck_in(stored):
            hands.filter(pk=pk).update(deck="".join(deck))


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0004_delays_and_public_decks"),
        ("tournaments", "0018_no_knockout_rows"),
    ]
    operations = [migrations.RunPython(seal, unseal)]
