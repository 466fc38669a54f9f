"""Paying players, taking payments, and closing the drawers and the books."""
