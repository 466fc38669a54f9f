"""The database backend of a venue."""
