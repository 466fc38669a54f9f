"""The commands that put words on a tournament's displays."""
