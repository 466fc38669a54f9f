"""Speed and memory, each measured by one command. docs/performance.md has the figures."""
