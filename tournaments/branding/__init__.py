"""A venue's look, and the messages on its displays."""
