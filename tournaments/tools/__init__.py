"""Calculators, which store nothing."""
