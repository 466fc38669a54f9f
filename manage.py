#!/usr/bin/env python
"""The same subcommands as the `shuffleup` console script."""

from shuffleup.cli import main

if __name__ == "__main__":
    main()
