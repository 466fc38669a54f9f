"""Reading the log, and taking an event back."""
