import pytest

from tests.leagues import Season


@pytest.fixture
def season(api):
    """Scored a point a place, so that last gets 1."""
    return Season.create(api, formula="entries - place + 1")
