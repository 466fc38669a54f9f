"""The database backend of a self-contained server."""
