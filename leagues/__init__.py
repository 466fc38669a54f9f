"""Seasons of tournaments, scored in points."""
