import pytest
from django.core.management import call_command

from tournaments.models import Event, Flight


@pytest.mark.slow
def test_a_night_stored_before_there_were_flights_plays_on(transactional_db, api, night):
    api.post("/players", {"name": "Card Holder", "member_number": "00123"})
    games = [night(3), night(3, name="Saturday")]
    for game in games:
        game.do("calls", table=1)
        game.do("alternates", name="Late Comer")
    gone = games[1].bust(games[1].ids[0])
    before = [(game.entries, game.items("events"), game.get("floor")["calls"]) for game in games]

    call_command("migrate", "tournaments", "0005", verbosity=0, skip_checks=True)
    call_command("migrate", verbosity=0, skip_checks=True)

    assert [(g.entries, g.items("events"), g.get("floor")["calls"]) for g in games] == before
    assert {(each.tournament, each.flight) for each in Event.objects.all()} == {
        (each.tournament, each) for each in Flight.objects.all()
    }
    assert games[1].undo(gone)["chips_in_play"] == 30_000
    assert games[1].state["alternates"] == 1
    assert [each["name"] for each in api.get("/players?card=123")["items"]] == ["Card Holder"]
