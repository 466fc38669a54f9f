"""Hands that the app deals, or that a dealer scores."""
