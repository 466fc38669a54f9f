import pytest


@pytest.fixture
def night(unchecked_night):
    return unchecked_night
