"""A room's calendar: recurring events, their feed and the lobby display."""
