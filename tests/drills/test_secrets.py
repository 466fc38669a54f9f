"""Everything that four witnesses are sent in a whole dealt tournament, searched for cards."""

import json
import re
from collections import defaultdict
from contextlib import ExitStack, suppress

import httpx

from tests.support import eventually
from tests.support.api import Night, level
from tests.support.tables import Phone, check_or_call, seated_phones, shove, to_act

CARDS = re.compile(r"(?<![\w#-])(?:[2-9TJQKA][cdhs])+(?![\w-])")
# Neither says what was dealt: the names of all 52 cards, and outs, which come from a view.
HARMLESS = re.compile(r'<script id="table-words".*?</script>|"outs": ?\[[^]]*\]|<svg.*?</svg>')
PAGES = ["tables", "tables/1", "tables/1/state", "display?show=table"]
ROUTES = ["tables/1", "seat", "seat/cards"]


def cards_in(text):
    runs = CARDS.findall(HARMLESS.sub("", text))
    return {run[at : at + 2] for run in runs for at in range(0, len(run), 2)}


def face_up(hand):
    shown = [player["cards"] for player in hand["players"] if player["shown"]]
    return {card for cards in [*hand["boards"], *shown] for card in cards}


class Witness:
    def __init__(self, server, game, held, link=None, api=None, pages=()):
        self.browser = held.enter_context(
            httpx.Client(base_url=f"{server.http.base_url}", trust_env=False, timeout=60)
        )
        self.game, self.api, self.pages = game, api, pages
        if link:
            self.browser.get(link)
        cookies = {"Cookie": "; ".join(f"{k}={v}" for k, v in self.browser.cookies.items())}
        self.sockets = [
            held.enter_context(server.socket(path, additional_headers=cookies, max_queue=None))
            for path in (game.slug, f"{game.slug}/tables/1", f"{game.slug}/tables/1?staff")
        ]

    def frames(self):
        for socket in self.sockets:
            with suppress(TimeoutError):
                while True:
                    yield socket.recv(0)

    def fetch(self, pages, routes):
        for page in pages:
            yield self.browser.get(f"/t/{self.game.slug}/{page}", follow_redirects=True).text
        for route in routes if self.api else ():
            yield self.api.send("GET", f"{self.game.path}/{route}").text


def choice(hand, number):
    """Hands with a fold, a muck and a showdown, and then everybody is all-in until the end."""
    if number > 1:
        return shove(hand)
    if hand["to_show"]:
        return {"do": "muck" if any(player["shown"] for player in hand["players"]) else "show"}
    first_on_the_flop = hand["street"] == 1 and all(player["live"] for player in hand["players"])
    return {"do": "fold"} if first_on_the_flop else check_or_call(hand)


def test_nobody_is_sent_a_card_that_they_should_not_have(house):
    server, api = house
    game = Night.create(api, 3, dealt=True, turn_seconds=600, levels=[level(100, 3600)])
    game.do("registration/close")
    phones = seated_phones(game)
    opponent, printed = phones[0], game.entries[1]
    floor = api.post("/staff/links", {"label": "Floor", "role": "floor"})
    found = defaultdict(set)  # by witness, in the hand being played

    def check(own, texts_of):
        for name, witness in witnesses.items():
            found[name] |= cards_in(" ".join(texts_of(witness)))
        # Read last, since whatever was sent before now can have shown no more than this.
        hand = game.get("tables/1")["hand"] or last_moment()
        for name in witnesses:
            assert found[name] <= face_up(hand) | (own if name == "opponent" else set()), name

    def last_moment():
        return game.get(f"tables/1/hands/{number}")["moments"][-1]["hand"]

    def now(witness):
        # The pages list earlier hands' boards as drawings, and not as text.
        return [*witness.frames(), *witness.fetch(witness.pages, ROUTES)]

    def afterwards(witness):
        hand = f"tables/1/hands/{number}"
        pages = [hand, f"{hand}.phh", f"{hand}.txt"]
        return [*witness.frames(), *witness.fetch(pages, [hand, "events", "entries"])]

    with ExitStack() as held:
        witnesses = {
            "follower": Witness(server, game, held, pages=PAGES),
            "opponent": Witness(server, game, held, api=opponent.api),
            "floor": Witness(
                server, game, held, floor["path"], api.holding(floor["token"]), ["floor", PAGES[2]]
            ),
            "slip": Witness(server, game, held, printed["link"], Phone(game, printed).api, ["me"]),
        }
        number = 0
        while game.state["status"] != "finished":
            game.do("clock/start")
            table = eventually(lambda: (state := game.get("tables/1"))["hand"] and state)
            game.do("clock/pause")  # so that no card of the next hand is mistaken for one of this
            number, own = table["hand_number"], set(opponent.state["hole"])
            found.clear()
            while phone := to_act(phones, table):
                check(own, now)
                answer = phone.act(**choice(table["hand"], number))
                found["opponent"] |= cards_in(json.dumps(answer)) if phone is opponent else set()
                table = answer["table"]
            eventually(lambda: not game.get("tables/1")["hand"])
            check(own, afterwards)
            # The search does find cards where there are some.
            assert found["opponent"] == face_up(last_moment()) | own
            assert found["follower"] == found["floor"] == face_up(last_moment())
    assert number > 1
