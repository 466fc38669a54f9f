"""Bust-outs, finishing places and bounties."""
