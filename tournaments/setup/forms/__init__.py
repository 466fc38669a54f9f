"""The settings form, in parts, and the structure designer's form."""
