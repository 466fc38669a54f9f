import pytest


@pytest.fixture
def member(api):
    """Adds a player to the directory, and gives their id."""

    def add(name, number="", **details):
        return api.post("/players", {"name": name, "member_number": number, **details})["id"]

    return add


@pytest.fixture
def look_up(browser_of):
    """The desk's matches for what was typed, or with `scanned` for a scan."""
    cashier = browser_of("cashier")
    return lambda game, q, **more: cashier.post(f"/t/{game.slug}/matches/desk", {"q": q, **more})
