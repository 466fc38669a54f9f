"""Five years of league nights, played through the API of any release. The players are made up."""

from datetime import UTC, datetime, timedelta
from random import Random

from tqdm import tqdm

from benchmarks.installations import Clients
from benchmarks.members import made_up

FIELD, NEWCOMERS, REGULARS = 50, 10, 20
NIGHTS_A_SEASON, LEAGUES = 25, 4
YEARS = timedelta(days=5 * 365)
REGULAR = "Rita Regular"  # who plays every night


def play_night(site: Clients, name: str, players: list[str], starts_at: datetime) -> str:
    """Play a night to its end, with the last of `players` winning. Return its slug."""
    terms = {"buy_in_minor": 2000, "public": True, "starts_at": starts_at.isoformat()}
    slug: str = site.post("/tournaments", name=name, **terms)["slug"]
    path, roster = f"/tournaments/{slug}", "\n".join(["Name", *players])
    site.api.post(f"{path}/entries/import", content=roster).raise_for_status()
    for step in ("draw", "clock/start", "registration/close"):
        site.post(f"{path}/{step}")
    ids = {entry["name"]: entry["id"] for entry in site.get(f"{path}/entries", limit=1000)["items"]}
    *losers, winner = (ids[player] for player in players)
    site.post(f"{path}/busts", entry_ids=losers, eliminated_by=[winner])
    return slug


def play_years(site: Clients, nights: int) -> None:
    """Each night has the regular, some of its league's own players, newcomers and returners."""
    names, rng = [name for name, _number in made_up(nights * NEWCOMERS + 500)], Random(0)
    members = [[names.pop() for _member in range(3 * REGULARS)] for _league in range(LEAGUES)]
    seen = [names.pop() for _player in range(FIELD)]
    first, seasons = datetime.now(UTC) - YEARS - timedelta(days=7), [0] * LEAGUES
    for night in tqdm(range(nights), "Playing past nights", disable=None):
        week, league = divmod(night, LEAGUES)
        if not week:
            site.post("/leagues", name=f"League {league + 1}", public=True)
            seasons[league] = site.get(f"/leagues/league-{league + 1}")["seasons"][-1]["id"]
        elif not week % NIGHTS_A_SEASON:
            seasons[league] = site.post(f"/leagues/league-{league + 1}/seasons")["id"]
        new = [names.pop() for _player in range(NEWCOMERS)]
        players = [REGULAR, *new, *rng.sample(members[league], REGULARS)]
        players += rng.sample(seen, FIELD - len(players))
        seen += new
        name, starts_at = f"League night {night + 1}", first + YEARS * night / nights
        slug = play_night(site, name, rng.sample(players, FIELD), starts_at)
        site.post(f"/seasons/{seasons[league]}/nights", tournament=slug)
