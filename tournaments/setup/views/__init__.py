"""The pages for creating a tournament, its settings and its structure."""
