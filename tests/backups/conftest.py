from functools import cache

import pytest

from backups import rolling
from shuffleup import locks


@pytest.fixture(autouse=True)
def own_shelf(settings, tmp_path, monkeypatch):
    """Kept backups go to a folder of this test's own, and none has been attempted."""
    settings.DATA_FOLDER = tmp_path / "own"
    settings.DATA_FOLDER.mkdir()
    monkeypatch.setattr(rolling, "last_attempt", None)
    monkeypatch.setattr(locks, "_file_lock", cache(locks._file_lock.__wrapped__))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "night.shuffleup"
