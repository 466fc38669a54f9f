"""Chip counts, races and audits."""
