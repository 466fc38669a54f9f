"""How long a season's pages take to make.

Usage: python -m benchmarks.leagues [--nights 50] [--players 60]

Made-up players play the season through the API, in this process and on a scratch SQLite database.
"""

import argparse
import statistics
import time
from random import Random
from typing import Any

from django.test import Client

from benchmarks.processes import scratch_installation, use_sqlite

PAGES = ("", "points", "standings.png", "standings.html", "standings.csv")


def play(client: Client, nights: int, players: int) -> None:
    def post(path: str, body: Any = None) -> Any:
        response = client.post(f"/api/v1{path}", body or {}, "application/json")
        assert response.status_code < 300, response.content
        return response.json()

    rng, members = Random(0), [f"Member {n}" for n in range(players * 3 // 2)]
    post("/leagues", {"name": "Benchmark", "season": {"best": 30}})
    for _night in range(nights):
        slug = post("/tournaments", {"name": "Night", "buy_in_minor": 2000})["slug"]
        path = f"/tournaments/{slug}"
        post("/seasons/1/nights", {"tournament": slug})
        post(f"{path}/entries/import", "\n".join(["Name", *rng.sample(members, players)]))
        entries = client.get(f"/api/v1{path}/entries?limit=1000").json()["items"]
        winner, *rest = (entry["id"] for entry in entries)
        post(f"{path}/registration/close")
        post(f"{path}/busts", {"entry_ids": rest, "eliminated_by": [winner]})


def milliseconds(path: str) -> float:
    """The page's processor time, which other work on the machine disturbs less than real time."""
    began = time.process_time()
    assert Client(headers={"Host": "localhost"}).get(path).status_code == 200
    return 1000 * (time.process_time() - began)


def measure(nights: int, players: int) -> None:
    from accounts import staff

    token = staff.issue_token(staff.director_named("Benchmark"))
    play(Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"}), nights, players)
    print(f"{nights} nights of {players} players")
    print(f"/seasons/1/, before it has been ranked: {milliseconds('/seasons/1/'):.0f} ms")
    for path in [*(f"/seasons/1/{page}" for page in PAGES), "/players/1"]:
        print(f"{path}: {statistics.median(milliseconds(path) for _try in range(7)):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=50)
    parser.add_argument("--players", type=int, default=60)
    options = parser.parse_args()
    use_sqlite()
    with scratch_installation():
        measure(options.nights, options.players)


if __name__ == "__main__":
    main()
