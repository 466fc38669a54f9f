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
        """The part of the state that describes this flight."""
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
    """A tournament with one or more starting flights and a Day 2."""

    def __init__(self, game):
        self.game = game
        *self.flights, self.day_two = (
            Flight(game.api, flight["slug"]) for flight in game.items("flights")
        )

    @classmethod
    def create(cls, night, *sizes, flight=None, day_two=None, **terms):
        """`sizes` counts the players of each starting flight, and `flight` holds its settings."""
        game = night(**terms)
        for _size in sizes[1:]:
            game.do("flights", **flight or {})
        if len(sizes) == 1:
            game.do("flights", day=2)
        if flight:
            game.do("flights/change", **flight)
        festival, names = cls(game), iter(NAMES)
        if day_two:
            festival.day_two.do("flights/change", **day_two)
        for starting, size in zip(festival.flights, sizes, strict=True):
            if size:
                starting.enter_all([next(names) for _n in range(size)])
                starting.api.post(f"{starting.path}/draw")
        return festival

    def __iter__(self):
        return iter([*self.flights, self.day_two])
