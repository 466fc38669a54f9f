"""The Poker Hand History format (phh.readthedocs.io): reading, replaying and writing it."""
