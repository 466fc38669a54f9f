"""The pages for a venue's look, and the sheets that put words on its displays."""
