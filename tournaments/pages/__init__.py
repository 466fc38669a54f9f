"""Screens and API routes that combine several features."""
