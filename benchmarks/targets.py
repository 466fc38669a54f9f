"""Reporting figures against their targets."""

import sys


class Targets:
    """Prints each figure with whether it meets its target, and exits with 1 if any does not."""

    def __init__(self) -> None:
        self.missed = 0

    def report(self, figure: str, met: bool) -> None:
        print(f"{'ok    ' if met else 'MISSED'} {figure}", flush=True)
        self.missed += not met

    def exit(self) -> None:
        sys.exit(1 if self.missed else 0)
