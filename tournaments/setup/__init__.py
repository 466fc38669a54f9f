"""Creating a tournament: its settings and its structure."""
