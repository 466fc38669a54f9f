"""What is worked out from the records and stored, which an older release's data lacks."""

from backups.terminal import progress_bar
from leagues import rankings
from tournaments.log import results


def fill_in() -> None:
    """Call this after migrating. If it is interrupted, the next call carries on."""
    with progress_bar("Storing past results", "tournaments") as progress:
        results.store_missing(progress)
    with progress_bar("Ranking past seasons", "seasons") as progress:
        rankings.store_missing(progress)
