"""What the floor reads and sends. Its commands are in `commands`, and its rules in the engine."""
