"""Dealers and players, through the API."""

import secrets

from django.test import RequestFactory
from django.utils import timezone

from tables.models import Table
from tournaments import tasks
from tournaments.models import Entry, Flight
from tournaments.state.audience import OwnEntry
from tournaments.state.live_tables import presence_names


def moment(table):
    """The fields with which an action says which turn it answers."""
    return {name: table[name] for name in ("hand_number", "action_number")}


def stacks(table):
    return {seat["seat"]: seat["stack"] for seat in table["seats"]}


def positions(table):
    return {player["position"]: player["seat"] for player in table["hand"]["players"]}


class Dealer:
    """The dealer of a scored table. The invariants are checked after each deal and settling."""

    def __init__(self, game, table=1):
        self.game, self.number = game, table
        wanted = {"label": "Dealer", "role": "dealer", "tournament": game.slug, "table": table}
        self.link = game.api.post("/staff/links", wanted)
        self.night = game.by(game.api.holding(self.link["token"]))
        self.path = f"{game.path}/tables/{table}"

    def start(self, *chips, button=None):
        """The chips go to the players in order of seat. By default the last has the button."""
        seated = self.game.at(self.number)
        button = button or self.game.seats[seated[-1]][1]
        counts = dict(zip(seated, chips, strict=False))
        self.night.do("tables/start-scoring", table=self.number, button=button, counts=counts)
        return self

    @property
    def state(self):
        return self.night.api.get(self.path)

    @property
    def hand(self):
        return self.state["hand"]

    def post(self, what, status=None, **body):
        return self.night.api.post(f"{self.path}/{what}", body, status)

    def deal(self, status=None, **more):
        answer = self.post("deal", status, hand_number=self.state["hand_number"] + 1, **more)
        self.game.api.check(self.game.slug)
        return answer

    def act(self, do, status=None, **more):
        return self.post("act", status, **moment(self.state), do=do, **more)

    def play(self, words):
        """For whoever is to act: "f" folds, "c" checks or calls, and a number raises to it."""
        table = self.state
        for word in words.split():
            do = {"f": {"do": "fold"}, "c": {"do": "call"}}.get(word)
            do = do or {"do": "raise", "to": int(word)}
            table = self.post("act", **moment(table), seat=table["hand"]["turn"], **do)
        return table

    def fold_round(self):
        """Deals a hand in which everybody folds to the big blind."""
        table = self.deal()
        self.play("f " * (len(table["hand"]["players"]) - 1))
        return table

    def confirm(self, status=None):
        answer = self.post("confirm", status, **moment(self.state))
        self.game.api.check(self.game.slug)
        return answer


class Phone:
    """One device that has opened a player's link."""

    def __init__(self, game, entry):
        self.game, self.id, self.name = game, entry["id"], entry["name"]
        self.secret, self.device = entry["link"].removeprefix("/p/"), secrets.token_hex(12)
        self.api = game.api.holding(f"{self.secret}.{self.device}")

    @property
    def state(self):
        return self.api.get(f"{self.game.path}/seat")

    def post(self, what, /, status=None, key=None, **body):
        return self.api.post(f"{self.game.path}/seat/{what}", body, status, key)

    def claim(self):
        self.post("claim")
        return self

    def act(self, do, status=None, **more):
        return self.post("act", status, **moment(self.state["table"]), do=do, **more)


def seated_phones(game):
    return [Phone(game, entry).claim() for entry in game.entries if "Bot" not in entry["name"]]


def to_act(phones, table):
    """The phone that the hand is waiting for, if any."""
    hand = table["hand"]
    seat = hand and (hand["turn"] or next(iter(hand["to_show"]), None))
    awaited = next((taken["entry_id"] for taken in table["seats"] if taken["seat"] == seat), None)
    return next((phone for phone in phones if phone.id == awaited), None)


def shove(hand):
    offer = hand["offer"]
    if offer is None:
        return {"do": "show"}
    return {"do": "raise", "to": offer["max_raise_to"]} if offer["max_raise_to"] else {"do": "call"}


def check_or_call(hand):
    return {"do": "call" if hand["offer"] else "show"}


def answer_pings(address="127.0.0.1", **which):
    """Marks players' phones as connected, as their open pages do. `which` filters entries."""
    request = RequestFactory().get("/", REMOTE_ADDR=address)
    claimed = Entry.objects.filter(stint__occupant__claimed_at__isnull=False, **which)
    for entry in claimed.exclude(stint__occupant__table=None).with_seats():
        own_entry = OwnEntry(entry.pk, entry.occupant.pk, entry.seat.table, entry.seat.seat)
        presence_names.note(request, entry.tournament.in_flight(entry.flight_id), own_entry)


def work():
    """Does in this process what the worker would by now, with every phone connected."""
    if Table.objects.filter(room__dealt=True, wake_at__lte=timezone.now()).exists():
        answer_pings()
    for table in Table.objects.filter(wake_at__lte=timezone.now()):
        tasks.wake_table(table.pk, table.wake_at.isoformat())
    for flight in Flight.objects.all():
        if flight.hand_for_hand or flight.tournament.penalties.exists():
            tasks.tell_the_floor(flight.pk, news=False)
        tasks.wake_idle_tables(flight.pk)


def to_next_deadline(time):
    """Moves the time on to when a table next needs the worker, and does that work."""
    if table := Table.objects.exclude(wake_at=None).order_by("wake_at").first():
        time.move_to(max(table.wake_at, timezone.now()))
    work()
