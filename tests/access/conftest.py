import pytest
from django.db import connection

from tests.access.card_room import CardRoom, rolled_back
from tests.access.routes import samples


def pytest_collection_modifyitems(items):
    for item in items:
        if "room" in item.fixturenames and "tests/access/" in item.nodeid:
            item.add_marker(pytest.mark.xdist_group("card room"))


@pytest.fixture(scope="package")
def furnished_once(django_db_setup, django_db_blocker):
    """Inside a transaction that lasts for this package's tests, each of which nests its own."""
    making = rolled_back()
    with django_db_blocker.unblock():
        making.__enter__()
    try:
        with django_db_blocker.unblock():
            room = CardRoom()
            room.samples = samples(room)
            connection.run_on_commit.clear()  # none will run, and each rollback reads the list
        yield room
    finally:
        with django_db_blocker.unblock():
            making.__exit__(None, None, None)


@pytest.fixture
def room(furnished_once, db):
    with rolled_back():
        yield furnished_once
