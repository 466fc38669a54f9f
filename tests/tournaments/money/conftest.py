from tests.tournaments.live_tables.conftest import dealt, scored, seeded  # noqa: F401
