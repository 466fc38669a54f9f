from tests.tournaments.views.conftest import browser_of, director  # noqa: F401
