"""A player who is not in the directory yet has no row to lock."""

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
