from tests.tournaments.floor.conftest import running, scored, seeded  # noqa: F401
