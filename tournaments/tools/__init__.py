"""Calculators and tools that belong to no tournament, and store nothing."""
