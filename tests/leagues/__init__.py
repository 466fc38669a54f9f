"""Driving a league through the API. Every name here is made up."""

from urllib.parse import urlencode

from tests.support.api import Night


class Season:
    def __init__(self, api, season_id):
        self.api, self.id = api, season_id
        self.path = f"/seasons/{season_id}"

    @classmethod
    def create(cls, api, name="Thursday League", public=True, **rules):
        league = api.post("/leagues", {"name": name, "public": public, "season": rules}, 201)
        return cls(api, league["seasons"][0]["id"])

    def do(self, action="", status=None, /, **body):
        return self.api.post(f"{self.path}/{action}".rstrip("/"), body or None, status)

    def items(self, what):
        return self.api.get(f"{self.path}/{what}?limit=1000")["items"]

    def open(self, names, weight=1, **terms):
        """A tournament in this season, with these players entered."""
        game = Game(self.api, Night.create(self.api, **terms).slug)
        game.register(names)
        game.night_id = self.do("nights", tournament=game.slug, weight=weight)["id"]
        return game

    def play(self, names, **terms):
        """A finished night. `names` are in finishing order, the winner first."""
        game = self.open(names, **terms)
        game.finish(names)
        return game

    def bring(self, text, status=None, route="imports", **options):
        data = text if isinstance(text, bytes) else text.encode()
        return self.api.post(f"{self.path}/{route}?{urlencode(options, True)}", data, status)

    def preview(self, text, status=None, **options):
        return self.bring(text, status, "imports/preview", **options)

    @property
    def standings(self):
        return self.api.get(f"{self.path}/standings")

    @property
    def points(self):
        return {line["name"]: line["points"] for line in self.standings["items"]}

    def line(self, name):
        return next(line for line in self.standings["items"] if line["name"] == name)


class Game(Night):
    """Skips the invariants, which these tests are not about."""

    def do(self, action, /, **body):
        return self.api.post(f"{self.path}/{action}", body or None)

    def register(self, names):
        self.api.post(f"{self.path}/entries/import", "\n".join(["name", *names.split()]).encode())

    def ids_of(self, names):
        """Each one's latest entry."""
        latest = {entry["name"]: entry["id"] for entry in self.entries}
        return [latest[name] for name in names.split()]

    def out(self, names, by="", **more):
        return self.bust(*self.ids_of(names), eliminated_by=self.ids_of(by), **more)

    def finish(self, names):
        self.do("registration/close")
        return self.bust(*self.ids_of(names)[:0:-1])
