"""TVs: pairing one by a short code, and telling it what to show."""
