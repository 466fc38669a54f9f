import pytest

from tests.leagues import Season
from tests.tournaments.views.conftest import browser_of, director

__all__ = ["browser_of", "director"]


@pytest.fixture
def season(api):
    """Scored a point a place, so that last gets 1."""
    return Season.create(api, formula="entries - place + 1")
