"""Who a player is, across tournaments: finding duplicates, merging them, and erasing someone."""
