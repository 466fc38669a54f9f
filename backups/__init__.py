"""The whole installation as one file, portable between SQLite and PostgreSQL."""
