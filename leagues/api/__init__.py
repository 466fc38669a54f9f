"""The league routes under /api/v1, each module with the schemas that its routes answer with.

Only a director may change anything, and a change sets only the fields that its body gives.
A staff link for one tournament or one table sees what the public sees.
"""

from leagues.api import bonuses, history, imports, nights, points, seasons, standings
from leagues.api.shared import router

# Importing these modules adds their routes to the router.
__all__ = ["bonuses", "history", "imports", "nights", "points", "router", "seasons", "standings"]
