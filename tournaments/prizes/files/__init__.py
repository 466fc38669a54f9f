"""Reading a payout table from a file or pasted text."""
