"""Past results from a spreadsheet, and the standings as files."""
