"""The structure designer: it turns a director's request into levels and a set of chips."""
