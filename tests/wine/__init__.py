"""Windows, under Wine. CI leaves these out: run them with `scripts/test tests/wine`."""
