"""The event: entries, the clock, places and money."""
