"""Settings for a venue, and the mistakes that are made in them."""

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import connection
from django.urls import reverse

from shuffleup import installation, peers
from tests.support.servers import Installation


@pytest.mark.slow
def test_djangos_deployment_checks_are_clean_with_an_https_address(tmp_path):
    venue = Installation(tmp_path, SHUFFLEUP_URL="https://poker.example.com")
    assert "no issues (0 silenced)" in venue.run("check", "--deploy").stdout


def test_only_what_a_page_of_ours_frames_may_be_framed(night, director):
    game = night()
    look = game.api.post("/looks", {"name": "House"})["id"]
    framed = [
        f"/t/{game.slug}/display",
        reverse("lobby-display"),
        reverse("look-preview", args=[look]),
    ]
    for path in [*framed, "/", "/tv", "/login", f"/t/{game.slug}/console"]:
        page = director.get(path)
        option, ancestors = ("SAMEORIGIN", "'self'") if path in framed else ("DENY", "'none'")
        assert page["X-Frame-Options"] == option
        assert f"frame-ancestors {ancestors}" in page["Content-Security-Policy"]


def test_redis_without_postgresql_is_explained(settings, monkeypatch):
    settings.REDIS_URL = "redis://127.0.0.1"
    monkeypatch.setattr(connection, "vendor", "sqlite")
    with pytest.raises(CommandError, match="Set both for a venue, or neither"):
        peers.check_compatible()


@pytest.mark.venue
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("differs", ["SECRET_KEY", "REDIS_URL"])
def test_a_process_that_is_set_up_unlike_a_running_one_is_refused(settings, monkeypatch, differs):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "application_name", "")
    peers.check_compatible()
    with psycopg.connect(**connection.get_connection_params()):
        peers.check_compatible()  # its like is welcome
        setattr(settings, differs, "another" if differs == "SECRET_KEY" else "")
        with pytest.raises(CommandError, match=f"the same {differs}"):
            peers.check_compatible()
    connection.close()
    connection.close_pool()


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Poker.Example.com:443/", "https://poker.example.com"),
        ("http://192.168.1.20:8080", "http://192.168.1.20:8080"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_the_public_address_is_read_as_a_browser_writes_it(typed, origin):
    assert installation.public_url(typed) == origin


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        (installation.public_url, "poker.example.com"),
        (installation.public_url, "https://example.com/poker"),
        (installation.redis, "localhost:6379"),
    ],
)
def test_an_address_that_cannot_work_is_explained(read, typed):
    with pytest.raises(ImproperlyConfigured, match="_URL must look like"):
        read(typed)
