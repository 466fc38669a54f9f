"""One hand of Hold'em, as pure functions over frozen values. Imports no Django."""
