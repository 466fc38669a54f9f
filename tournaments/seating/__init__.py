"""The draw, moves, table breaks and floor plans."""
