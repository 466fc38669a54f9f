"""The features that most tournaments never use. Commands and pages skip the queries for those."""

from enum import IntFlag


class Use(IntFlag):
    """`Tournament.start_using` must be called when the first such row is made."""

    DEALS = 1
    SIGN_UPS = 2
    CALLS = 4
    PENALTIES = 8
    RULINGS = 16
    OWN_COUNTS = 32
    WATCHED_TABLES = 64  # scored, or shown with a delay
