"""A table whose hands are tracked, and what its watchers are told."""
