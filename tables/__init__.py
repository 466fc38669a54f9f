"""Seats, buttons and hands. Knows no tournament."""
