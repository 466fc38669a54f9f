"""Leagues, under /api/v1."""

from leagues.api import reads, writes
from leagues.api.schemas import router

__all__ = ["reads", "router", "writes"]  # importing them adds their routes
