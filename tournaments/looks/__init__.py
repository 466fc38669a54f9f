"""A venue's look: its logo, colours, slides, ticker, sounds and chips."""
