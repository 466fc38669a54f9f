"""The tournament clock, and what it opens and closes."""
