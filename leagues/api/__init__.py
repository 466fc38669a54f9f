"""Leagues, under /api/v1."""

from leagues.api import reads, writes
from leagues.api.shapes import router

__all__ = ["reads", "router", "writes"]  # importing them adds their routes
