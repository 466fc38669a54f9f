"""The page that a TV keeps open, and the page on which staff look after TVs."""
