"""Payouts, deals and satellite tickets."""
