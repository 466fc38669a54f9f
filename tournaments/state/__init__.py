"""What follows from the stored facts, and who may see it. Every feature reads through here."""
