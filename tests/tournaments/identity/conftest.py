from copy import copy

import pytest

from tests.support.api import Night


@pytest.fixture
def night(api):
    """For speed, its commands skip the invariants, which a test checks where they matter."""
    unchecked = copy(api)
    unchecked.check = lambda slug: None
    return lambda players=0, **terms: Night.create(unchecked, players, **terms)
