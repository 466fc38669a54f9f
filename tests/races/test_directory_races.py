"""Races between two events for one player, who may not be in the directory yet."""

import pytest

from tests.support.racing import controlled, giving, posting
from tournaments.models import Entry, Player

NAME = "Nova Quill"


def by_name(game):
    return giving(game, "entries", name=NAME)


def by_roster(game):
    return posting(game.api, f"{game.path}/entries/import", f"name\n{NAME}".encode())


def by_naming(game):
    return giving(game, "entries/names", names={game.enter()["id"]: NAME})


@controlled
@pytest.mark.parametrize("other_way", [by_name, by_roster, by_naming])
def test_a_new_player_sold_into_two_events_at_once_is_one_person(night, race, other_way):
    early, late = night(name="Early"), night(name="Late")
    assert set(race.statuses(by_name(early), other_way(late))) <= {200, 201}
    assert list(Player.objects.values_list("name", flat=True)) == [NAME]
    assert Entry.objects.filter(player__name=NAME).count() == 2


@controlled
def test_a_holder_who_re_enters_two_events_at_once_spends_one_ticket_once(night, race):
    games = [night(3, draw=False, name=name, max_reentries=1) for name in ("Early", "Late")]
    satellite = night(2, draw=False, name="Satellite", seat_minor=20_000)
    satellite.do("registration/close")
    winner, loser = satellite.ids
    satellite.bust(loser)
    satellite.do("cage/pay", entry_id=winner)
    answers = race(
        *(giving(game, "entries/re-enter", entry_id=game.ids[0]) for game in games),
        before='INSERT INTO "tournaments_ticket_spent_on"',
    )
    assert sorted(each.json()["tickets"] for each in answers) == [0, 1]
