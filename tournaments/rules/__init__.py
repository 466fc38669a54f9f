"""Tournament rules, as pure functions. The current time is always passed in."""
