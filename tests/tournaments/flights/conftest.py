import pytest

from tests.support.flights import Festival


@pytest.fixture
def festival(night):
    """festival(6, 6) has two starting flights of six different players each, and a Day 2."""
    return lambda *sizes, **terms: Festival.create(night, *sizes, **terms)
