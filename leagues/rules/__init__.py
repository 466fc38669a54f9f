"""How a league scores. Pure: no Django."""
