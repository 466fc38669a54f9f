"""A game whose host also plays: the room's code, players' reports, and settling up."""
