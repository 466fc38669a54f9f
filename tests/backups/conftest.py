from functools import cache

import pytest
from django.core.cache import cache as django_cache

from backups import rolling
from shuffleup import locks


@pytest.fixture(autouse=True)
def own_shelf(settings, tmp_path, monkeypatch):
    """Kept backups go to a folder of this test's own, and none has been attempted."""
    settings.DATA_FOLDER = tmp_path / "own"
    settings.DATA_FOLDER.mkdir()
    django_cache.delete(rolling.LAST_ATTEMPT)
    monkeypatch.setattr(locks, "_file_lock", cache(locks._file_lock.__wrapped__))
    yield
    django_cache.delete(rolling.LAST_ATTEMPT)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "night.shuffleup"
