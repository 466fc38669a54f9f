"""The pages. Those that are live fetch themselves again when the tournament's version rises."""
