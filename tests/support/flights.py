"""Driving a tournament of several flights through the API."""

from tests.support import NAMES
from tests.support.api import Night


class Flight(Night):
    """A Night that sees only its own entries."""

    @property
    def entries(self):
        return self.get("entries?limit=1000&here=true")["items"]

    @property
    def own(self):
        return self.state["flight"]

    def enter_all(self, names):
        self.api.post(f"{self.path}/entries/import", "\n".join(["name", *names]).encode())

    def id_of(self, name):
        return next(e["id"] for e in reversed(self.entries) if e["name"] == name)

    def bag(self, *stacks):
        """Stops play and ends the day. Those left bag these stacks, or else equal shares."""
        if self.own["phase"] == "open":
            self.do("day/stop", overrule=True, reason="Early")
        ids, chips = self.ids, self.state["chips_in_play"]
        stacks = stacks or [chips // len(ids) + (n < chips % len(ids)) for n in range(len(ids))]
        self.do("bags", bags=dict(zip(ids, stacks, strict=True)))
        return self.do("day/end")


class Festival:
    def __init__(self, game):
        self.game = game
        *self.flights, self.day_two = (
            Flight(game.api, each["slug"]) for each in game.items("flights")
        )

    @classmethod
    def create(cls, night, *sizes, flight=None, day_two=None, **terms):
        game = night(**terms)
        for _each in sizes[1:]:
            game.do("flights", **flight or {})
        if len(sizes) == 1:
            game.do("flights", day=2)
        if flight:
            game.do("flights/change", **flight)
        made, names = cls(game), iter(NAMES)
        if day_two:
            made.day_two.do("flights/change", **day_two)
        for each, size in zip(made.flights, sizes, strict=True):
            if size:
                each.enter_all([next(names) for _n in range(size)])
                each.api.post(f"{each.path}/draw")
        return made

    def __iter__(self):
        return iter([*self.flights, self.day_two])
