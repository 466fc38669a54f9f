"""A tournament in play on a real server. Its players are made up."""

import secrets
from random import Random

from benchmarks.installations import Clients

LEVELS = [{"small_blind": 50 * n, "big_blind": 100 * n, "seconds": 3600} for n in range(1, 41)]


class Running:
    def __init__(self, site: Clients, players: list[str], name: str = "Tonight") -> None:
        terms = {"starting_chips": 60_000, "buy_in_minor": 9300, "fee_minor": 700, "public": True}
        self.site, self.slug = (
            site,
            site.post("/tournaments", name=name, levels=LEVELS, **terms)["slug"],
        )
        self.path, roster = f"/tournaments/{self.slug}", "\n".join(["Name", *players])
        site.api.post(f"{self.path}/entries/import", content=roster).raise_for_status()
        site.post(f"{self.path}/draw")
        site.post(f"{self.path}/clock/start")
        self.still_in = [
            entry["id"] for entry in site.get(f"{self.path}/entries", limit=1000)["items"]
        ]
        Random(0).shuffle(self.still_in)

    def sell(self) -> None:
        entered = self.site.post(f"{self.path}/entries", name=f"Guest {secrets.token_hex(4)}")
        self.still_in.insert(0, entered["id"])

    def bust(self) -> None:
        self.site.post(f"{self.path}/busts", entry_ids=[self.still_in.pop()])

    def open_console(self) -> None:
        self.site.browser.get(f"/t/{self.slug}/console").raise_for_status()

    def balance(self) -> None:
        while (due := self.site.get(f"{self.path}/seating/proposal"))["kind"] != "none":
            self.site.post(f"{self.path}/seating/apply", proposal_id=due["id"])
