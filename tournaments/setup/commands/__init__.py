"""The commands that create a tournament and change its settings and structure."""
