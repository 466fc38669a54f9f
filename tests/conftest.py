import gc
import os
from copy import copy
from datetime import UTC, datetime

import hypothesis
import pytest
import time_machine
from django.conf import settings
from django.test import Client
from filelock import FileLock

from accounts.models import StaffLink
from tests.support import missing
from tests.support.api import Api, Night
from tests.support.racing import Race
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
        if "house" in item.fixturenames:  # one worker, so that its server starts once
            item.add_marker(pytest.mark.xdist_group(item.module.__name__))
    items.sort(key=longest_first)
    gc.freeze()  # or every full collection walks all of Django and every test
    gc.set_threshold(50_000, 20, 100)


def longest_first(item):
    """So that a parallel run ends on quick tests, with no core left waiting for one long one."""
    real_processes = {"chromium", "house", "new_laptop", "venue", "checkout"} & set(
        item.fixturenames
    )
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
def unchecked_night(api):
    """The same, but its commands skip the invariants, for tests that are about something else."""
    unchecked = copy(api)
    unchecked.check = lambda slug: None
    return lambda players=0, **terms: Night.create(unchecked, players, **terms)


@pytest.fixture(params=["locked", pytest.param("control", marks=pytest.mark.venue)])
def race(request, transactional_db):
    """Runs jobs at once. The test is run twice: see `racing.controlled`."""
    return Race(locking=request.param == "locked")


@pytest.fixture
def time():
    """Stands still at 8 pm, until shifted."""
    with time_machine.travel(EIGHT_PM, tick=False) as traveller:
        yield traveller


@pytest.fixture(scope="session")
def set_up_once(tmp_path_factory, worker_id):
    """A migrated data folder with a director, made by whichever worker first needs it."""
    run = tmp_path_factory.getbasetemp()
    folder = (run if worker_id == "master" else run.parent) / "set-up"
    with FileLock(f"{folder}.lock"):
        if not (folder / "token").exists():
            folder.mkdir(exist_ok=True)
            (folder / "token").write_text(Installation(folder).token)
    return folder


@pytest.fixture
def new_laptop(tmp_path):
    """An installation on SQLite that has never run, and whose processes are real."""
    with Installation(tmp_path) as installation:
        yield installation


@pytest.fixture
def laptop(new_laptop, set_up_once):
    """The same, with its database and a director."""
    return new_laptop.copy_of(set_up_once)


@pytest.fixture
def venue(tmp_path):
    """An installation on a PostgreSQL database of its own, and Redis."""
    with scratch_database() as url:
        variables = {"DATABASE_URL": url, "REDIS_URL": os.environ["REDIS_URL"]}
        with Installation(tmp_path, **variables) as installation:
            yield installation


@pytest.fixture(scope="module")
def house(tmp_path_factory, set_up_once):
    """A running server and a director's API client, shared by a module's tests."""
    with Installation(tmp_path_factory.mktemp("house")) as laptop:
        server = laptop.copy_of(set_up_once).serve()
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
