import json

from django.db import connection
from django.test.utils import CaptureQueriesContext


def queries_for_a_night(game):
    player = game.ids[0]
    with CaptureQueriesContext(connection) as captured:
        bust = game.api.post(f"{game.path}/busts", {"entry_ids": [player]})
        game.get("seating/proposal")
        game.api.post(f"{game.path}/events/{bust['event_id']}/undo")
        game.api.post(f"{game.path}/entries", {"name": "Late Comer"} | {"new_player": True})
        game.get("entries")
    return len(captured)


def test_neither_queries_nor_the_snapshot_grow_with_the_field(night):
    small, big = night(80), night(800)
    # Earlier tests' rollbacks can leave PostgreSQL sure that these tables are empty.
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    assert queries_for_a_night(small) == queries_for_a_night(big)
    assert len(json.dumps(big.state)) < len(json.dumps(small.state)) + 50
