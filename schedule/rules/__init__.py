"""When a recurring event is played. Pure: no Django, and the time is an argument."""
