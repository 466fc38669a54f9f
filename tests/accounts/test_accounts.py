import logging
from datetime import timedelta

import pytest
from django.urls import reverse

from accounts import setup, staff, tasks
from accounts.logs import HideLinks
from accounts.models import ApiToken, Role, User
from tests.support.api import Api

pytestmark = pytest.mark.django_db
PASSWORD = "felt and chips"


def test_the_set_up_link_makes_one_director_once(client):
    link = setup.first_links()["Set up"]
    assert client.get("/setup/guess").status_code == 403
    assert b"too short" in client.post(link, {"name": "Host", "password": "x"}).content
    assert client.post(link, {"name": "Host", "password": PASSWORD})["Location"] == "/new"
    assert client.get("/new").status_code == 200
    assert client.post(link, {"name": "Second", "password": PASSWORD}).status_code == 403
    assert (setup.first_links(), User.objects.count()) == ({}, 1)


def test_signing_in_ignores_the_case_of_the_name(client):
    staff.create_account("host", Role.DIRECTOR, PASSWORD)
    assert client.post("/login", {"username": "Host", "password": PASSWORD}).status_code == 302


def test_guessing_one_password_does_not_lock_out_the_room(client):
    for name in ("Host", "Floor"):
        staff.create_account(name, Role.DIRECTOR, PASSWORD)
    for _guess in range(8):
        client.post("/login", {"username": "Host", "password": "wrong"})
    assert client.post("/login", {"username": "HOST", "password": PASSWORD}).status_code == 429
    assert client.post("/login", {"username": "Floor", "password": PASSWORD}).status_code == 302


def test_a_token_is_stored_only_as_a_digest(api):
    assert api.token not in str(list(ApiToken.objects.values()))


def test_accounts_are_managed_through_the_api(api):
    made = api.post(
        "/staff/accounts", {"name": "Desk", "role": "cashier", "password": PASSWORD}, 201
    )
    cashier = Api(staff.issue_token(User.objects.get(pk=made["id"])))
    cashier.get("/players")
    api.post(f"/staff/accounts/{made['id']}", {"role": "cashier", "active": False})
    cashier.get("/players", 401)


def test_the_last_director_cannot_be_removed(api):
    me = api.get("/staff/accounts")["items"][0]["id"]
    assert "only director" in api.post(f"/staff/accounts/{me}", {"role": "floor"}, 422)["detail"]


def test_a_link_is_made_used_and_revoked(api, client, night):
    game = night()
    link = api.post(
        "/staff/links", {"label": "Section A", "role": "floor", "tournament": game.slug}, 201
    )
    assert client.get(link["path"], follow=True).request["PATH_INFO"] == f"/t/{game.slug}/floor"
    api.post(f"/staff/links/{link['id']}/revoke")
    assert client.get(link["path"]).status_code == 403
    Api(link["token"]).get(f"{game.path}/entries", 401)


def test_a_link_never_leads_to_another_site(api, client):
    link = api.post("/staff/links", {"label": "Desk", "role": "cashier"})
    assert client.get(link["path"], {"next": "//elsewhere.invalid/"})["Location"] == "/"


def test_the_staff_page_adds_an_account_and_shows_a_token_once(client):
    client.force_login(staff.director_named("Host"), "django.contrib.auth.backends.ModelBackend")
    client.post(
        "/staff", {"account-name": "Desk", "account-role": "cashier", "account-password": PASSWORD}
    )
    address = f"/staff/accounts/{User.objects.get(role='cashier').pk}"
    token = client.post(address, {"issue_token": ""}).context["token"]
    Api(token).get("/players")
    assert token not in client.get(address).content.decode()
    client.post(address, {"revoke_tokens": ""})
    Api(token).get("/players", 401)


def test_private_links_are_kept_out_of_logs():
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": ("/p/s3cret-_x",)})
    HideLinks().filter(record)
    assert record.getMessage() == "Internal Server Error: /p/..."


def test_idempotency_keys_are_forgotten_after_a_week(night, time):
    game = night()
    game.api.post(f"{game.path}/entries", key="old")
    time.shift(timedelta(days=6))
    game.api.post(f"{game.path}/entries", key="recent")
    time.shift(timedelta(days=2))
    tasks.tidy()
    assert game.api.post(f"{game.path}/entries", key="recent")["entries"] == 2
    assert game.api.post(f"{game.path}/entries", key="old")["entries"] == 3


def test_an_account_page_that_was_left_open_gives_no_access_back(api, director):
    body = {"name": "Wren", "role": "director", "password": "correct-horse-91"}
    made = api.post("/staff/accounts", body)
    address = reverse("account", args=[made["id"]])
    assert 'name="initial-role" value="director"' in director.get(address).text
    api.post(f"/staff/accounts/{made['id']}", {"role": "floor", "active": False})
    shown = {
        "role": "director",
        "initial-role": "director",
        "active": "on",
        "initial-active": "True",
    }
    assert director.post(address, shown | {"password": "another-horse-92"}).status_code == 302
    wren = User.objects.get(pk=made["id"])
    assert (wren.role, wren.is_active, wren.check_password("another-horse-92")) == (
        "floor",
        False,
        True,
    )
