import io

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import setup
from accounts.models import User
from tests.support.api import Api

PASSWORD = "a made-up password"


@pytest.mark.parametrize(("name", "accounts"), [("Ada", 2), ("script", 1)])
def test_it_outlives_a_token_and_can_give_that_director_a_password(db, client, name, accounts):
    link = setup.first_links()["Set up"]
    call_command("token", "Script", stdout=(printed := io.StringIO()))
    assert client.post(link, {"name": name, "password": "short"}).status_code == 200
    assert client.post(link, {"name": name, "password": PASSWORD}).status_code == 302
    assert client.get("/backups").status_code == 200
    assert Api(printed.getvalue().strip()).get("/staff/accounts")["count"] == accounts
    assert Client().get(link).status_code == 403


def test_one_that_was_used_stays_dead_when_no_director_is_left(db, client):
    used = setup.first_links()["Set up"]
    client.post(used, {"name": "Ada", "password": PASSWORD})
    User.objects.update(is_active=False)  # as a restore can leave it
    assert Client().get(used).status_code == 403
    assert Client().get(setup.first_links()["Set up"]).status_code == 200
