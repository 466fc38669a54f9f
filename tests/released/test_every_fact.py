"""Each release's own code made a backup that holds every kind of fact, and noted its results.

Never make one again to get this to pass: mend the migration that it has caught.
"""

from datetime import timedelta

import pytest

from tests.backups.card_room import TOKEN
from tests.backups.conftest import own_shelf  # noqa: F401
from tests.backups.helpers import Unpacked, run
from tests.released import every_fact, pins
from tests.released.test_promises import each_release
from tests.support.api import Api, Night
from tournaments.models import Event, LedgerRow


@pytest.mark.slow
@pytest.mark.postgresql
@each_release
def test_a_release_s_nights_open_whole_and_end_as_they_did(transactional_db, time, release):
    file, results = release / "every-fact.shuffleup", pins.pinned_results(release)
    time.shift(timedelta(hours=2))
    assert f"Restored {len(results['backed_up'])} tournaments" in run("restore", file)
    check_nothing_is_lost(Unpacked(file.read_bytes()))

    api = Api(TOKEN)
    api.check = lambda slug: None  # `verify` comes after each stage
    log = [event for slug in results["backed_up"] for event in Night(api, slug).items("events")]
    assert len(log) == Event.objects.count()
    assert {event["kind"] for event in log} >= pins.pinned_facts(release)["kinds"].keys()
    assert [event for event in log if not event["description"] or "{" in event["description"]] == []

    for stage, now in (("backed_up", every_fact.results), ("played_on", every_fact.play_on)):
        found = now(api)
        for slug, was in results[stage].items():
            assert found[slug] == was, f"{slug}, as {stage}"
        assert "Everything adds up" in run("verify")


def check_nothing_is_lost(backup):
    """The log and the ledger may grow, but what they held stays."""
    for model, columns in ((Event, ["id", "kind"]), (LedgerRow, ["id", "amount_minor"])):
        stored = {tuple(row[name] for name in columns) for row in backup.rows(model._meta.db_table)}
        assert stored
        assert stored <= set(model.objects.values_list(*columns))
