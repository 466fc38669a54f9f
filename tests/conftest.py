"""Which tests run, and the fixtures that all of them may use."""

import gc
import os
from copy import copy
from datetime import UTC, datetime
from functools import lru_cache

import hypothesis
import pytest
import time_machine
from django.conf import settings
from django.test import Client
from django.urls import get_resolver
from filelock import FileLock

from accounts.models import StaffLink
from tests.support import missing
from tests.support.api import Api, Night
from tests.support.racing import Race
from tests.support.servers import Installation, scratch_database

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

EIGHT_PM = datetime(2026, 3, 6, 20, 0, tzinfo=UTC)
PROCESS_FIXTURES = {"chromium", "x_display", "checkout", "new_laptop", "set_up_once", "venue"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


@pytest.hookimpl(tryfirst=True)  # before -m picks by marker
def pytest_collection_modifyitems(config, items):
    for item in items:
        add_implied_markers(item)
    if not wants_slow_tests(config):
        config.hook.pytest_deselected(items=[item for item in items if is_marked(item, "slow")])
        items[:] = [item for item in items if not is_marked(item, "slow")]
    # The longest go first, so that a parallel run does not end with one core still busy.
    items.sort(key=lambda item: (not starts_processes(item), not is_marked(item, "slow")))
    gc.freeze()  # or every full collection walks all of Django and every test


def wants_slow_tests(config):
    """With --all, and whenever the command line chooses tests by path, name or marker."""
    named = config.args_source is pytest.Config.ArgsSource.ARGS
    options = ("all", "keyword", "markexpr", "lf")
    return named or any(config.getoption(name, None) for name in options)


def add_implied_markers(item):
    if "chromium" in item.fixturenames:
        item.add_marker("browser")
    if starts_processes(item) and not is_marked(item, "smoke"):
        item.add_marker("slow")
    if is_marked(item, "venue") or (uses_database(item) and not is_marked(item, "slow", "sqlite")):
        item.add_marker("postgresql")
    if "house" in item.fixturenames:  # one worker, so that its server starts once
        item.add_marker(pytest.mark.xdist_group(item.module.__name__))


def is_marked(item, *names):
    return any(item.get_closest_marker(name) for name in names)


def uses_database(item):
    return is_marked(item, "django_db") or {"db", "transactional_db"} & set(item.fixturenames)


def starts_processes(item):
    return not PROCESS_FIXTURES.isdisjoint(item.fixturenames)


def pytest_runtest_protocol(item, nextitem):
    return item.config.pluginmanager.get_plugin("runner").pytest_runtest_protocol(item, nextitem)


# CPython keeps call frames in 16 KB blocks, and maps and unmaps one whenever the stack crosses a
# block's edge. Under pytest and Django that takes a fifth of the time. A frame this large makes
# it map one block of 1 MB, with room for all the calls of a test.
pytest_runtest_protocol.__code__ = pytest_runtest_protocol.__code__.replace(co_stacksize=2**16)


def pytest_runtest_setup(item):
    if is_marked(item, "venue") and not (settings.DATABASE_URL and settings.REDIS_URL):
        missing("Needs PostgreSQL and Redis: set DATABASE_URL and REDIS_URL.")
    if is_marked(item, "sqlite") and settings.DATABASE_URL:
        pytest.skip("Needs SQLite: unset DATABASE_URL.")


@pytest.fixture(scope="session", autouse=True)
def resolve_each_address_once():
    """Django tries hundreds of routes for each request, and tests repeat their addresses."""
    resolver = get_resolver()
    resolver.resolve = lru_cache(maxsize=512)(resolver.resolve)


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
    """Like `night`, but skips the invariants, for tests that are about something else."""
    unchecked = copy(api)
    unchecked.check = lambda slug: None
    return lambda players=0, **terms: Night.create(unchecked, players, **terms)


@pytest.fixture(params=["locked", pytest.param("control", marks=pytest.mark.venue)])
def race(request, transactional_db):
    """Runs jobs at once. The test is run twice: see `racing.controlled`."""
    return Race(locking=request.param == "locked")


@pytest.fixture
def time():
    """Stops the time at 8 pm, until the test shifts it."""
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
    """An installation on SQLite that has never run. Its processes are real."""
    with Installation(tmp_path) as installation:
        yield installation


@pytest.fixture
def laptop(new_laptop, set_up_once):
    """An installation on SQLite with a migrated database and a director."""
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
