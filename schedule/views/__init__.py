"""The public calendar, the lobby display, and the director's recurring events."""
