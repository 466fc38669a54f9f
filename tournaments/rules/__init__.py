"""Tournament rules, as pure functions. Time is an argument."""
