import os
from datetime import UTC, datetime

import hypothesis
import pytest
import time_machine
from django.conf import settings
from django.test import Client

from accounts.models import StaffLink
from tests.support import missing
from tests.support.api import Api, Night
from tests.support.servers import Installation, scratch_database

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

EIGHT_PM = datetime(2026, 3, 6, 20, 0, tzinfo=UTC)


@pytest.hookimpl(tryfirst=True)  # before -m picks by marker
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if "db" in item.fixturenames or item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.database)
    items.sort(key=longest_first)


def longest_first(item):
    """So that a parallel run ends on quick tests, with no core left waiting for one long one."""
    real_processes = {"chromium", "house", "laptop", "venue", "checkout"} & set(item.fixturenames)
    return not item.get_closest_marker("slow"), not real_processes


def pytest_runtest_setup(item):
    if item.get_closest_marker("venue") and not (settings.DATABASE_URL and settings.REDIS_URL):
        missing("Needs PostgreSQL and Redis: set DATABASE_URL and REDIS_URL.")


@pytest.fixture
def api(db):
    """A director's API client."""
    return Api.director()


@pytest.fixture
def night(api):
    """Makes a tournament: night(19) has nineteen players, seated."""
    return lambda players=0, **terms: Night.create(api, players, **terms)


@pytest.fixture
def time():
    """Stands still at 8 pm, until shifted."""
    with time_machine.travel(EIGHT_PM, tick=False) as traveller:
        yield traveller


@pytest.fixture
def laptop(tmp_path):
    """An installation on SQLite, whose processes are real."""
    with Installation(tmp_path) as installation:
        yield installation


@pytest.fixture
def venue(tmp_path):
    """An installation on a PostgreSQL database of its own, and Redis."""
    with scratch_database() as url:
        variables = {"DATABASE_URL": url, "REDIS_URL": os.environ["REDIS_URL"]}
        with Installation(tmp_path, **variables) as installation:
            yield installation


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    """A running server and a director's API client, shared by a module's tests."""
    with Installation(tmp_path_factory.mktemp("house")) as laptop:
        server = laptop.serve()
        yield server, laptop.api(server)


@pytest.fixture
def browser_of(db):
    """A browser that has opened a staff link of this role."""

    def open_link(role, scope=""):
        browser = Client()
        browser.get(StaffLink.objects.create(label=role, role=role, scope=scope).get_absolute_url())
        return browser

    return open_link


@pytest.fixture
def director(browser_of):
    return browser_of("director")
