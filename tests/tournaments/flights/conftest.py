import pytest

from tests.support.flights import Festival
from tournaments import invariants
from tournaments.models import Tournament


@pytest.fixture
def festival(night):
    """festival(6, 6) has two starting flights of six different players each, and a Day 2."""
    return lambda *sizes, **terms: Festival.create(night, *sizes, **terms)


@pytest.fixture
def checked_at_the_end(api, monkeypatch):
    """Checks the invariants once and not after every command, which halves a test's time."""
    monkeypatch.setattr(api, "check", lambda slug: None)
    yield
    for each in Tournament.objects.all():
        assert invariants.differences(each) == []
