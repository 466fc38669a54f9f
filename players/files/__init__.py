"""Reading a roster from a file or pasted text."""
