"""Reading a blind structure from a file or pasted text."""
