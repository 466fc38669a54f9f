"""Seating rules, as pure functions. Randomness is an argument."""
