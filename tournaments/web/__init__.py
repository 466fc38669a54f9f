"""What every page and API route of a tournament shares."""
