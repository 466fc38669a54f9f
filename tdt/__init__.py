"""Bringing a club over from The Tournament Director, by way of its .tdt files."""
