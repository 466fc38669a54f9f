"""Rooms, seats, buttons and hands. This package knows nothing of tournaments."""
