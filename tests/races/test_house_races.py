"""Races that no one tournament's lock can settle: the directory, and the staff."""

from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError

from accounts import staff
from accounts.models import Role, User
from tests.support.racing import controlled, posting
from tournaments.models import Player


@controlled
@pytest.mark.parametrize("first", ["merge", "import"])
def test_a_roster_is_imported_while_one_of_its_players_is_merged(api, night, race, first):
    game = night()
    kept, twin = (api.post("/players", {"name": name})["id"] for name in ("Ada Birch", "A. Birch"))
    jobs = {
        "merge": posting(api, f"/players/{kept}/merge", {"duplicate_id": twin}),
        "import": posting(api, f"{game.path}/entries/import", b"name\nA. Birch\nAda Birch"),
    }
    order = sorted(jobs, key=lambda name: name != first)
    answers = dict(zip(order, race(*map(jobs.get, order)), strict=True))
    assert answers["import"].status_code in (200, 201)
    # Once both are in one event, they are taken for two people.
    merged = not Player.objects.filter(pk=twin).exists()
    assert answers["merge"].status_code == (200 if merged else 409)
    assert len(game.entries) == (1 if merged else 2)  # the name is remembered after a merge
    api.check(game.slug)


@controlled
def test_two_directors_cannot_each_remove_the_other(race):
    def removing(user):
        def job():
            with suppress(ValidationError):
                staff.change_account(user, Role.FLOOR, active=True)

        return job

    race(*[removing(staff.director_named(name)) for name in ("Ana", "Ben")])
    assert User.objects.filter(role=Role.DIRECTOR).count() == 1
