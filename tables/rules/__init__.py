"""The rules of seating and of running a table, as pure functions. Randomness is an argument."""
