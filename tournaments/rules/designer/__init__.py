"""The structure designer: from what a director wishes for, levels and the chips to play them."""
