"""The manual in docs/, and a reference to the API, served at /help."""
