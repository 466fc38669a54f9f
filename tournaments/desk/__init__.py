"""Selling entries, rebuys and add-ons, and the waiting list."""
