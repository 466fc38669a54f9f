"""The API for creating a tournament, and for its settings, structure and expected finish."""
