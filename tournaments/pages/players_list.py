"""The public's list of players, and the ones whom this viewer has starred."""

from typing import Any

from tournaments.state import listings, stars
from tournaments.web.visits import Visit


def context(visit: Visit) -> dict[str, Any]:
    delayed = visit.standings.delayed
    entries = listings.find(visit.tournament, visit.query, public=True, delayed=delayed)
    page = visit.page_of(listings.by_standing(visit.standings, entries, own_counts=True))
    return starred(visit) | {"page": page, "lines": listings.lines(visit.standings, page)}


def starred(visit: Visit) -> dict[str, Any]:
    numbers = stars.of(visit.request, visit.tournament)
    return {
        "stars": numbers,
        "stars_cookie": stars.cookie_name(visit.tournament),
        "starred": listings.of_players(visit.standings, numbers) if numbers else [],
    }
