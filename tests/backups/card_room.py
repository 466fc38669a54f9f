"""A made-up card room with rows in every table, built through the API.

`python -m tests.backups.keep_one` writes its backup, which is how `kept/` is added to.
"""

from datetime import UTC, datetime, timedelta
from random import Random

import time_machine
from django.utils import timezone

from accounts import actors, staff
from accounts.models import ApiToken, StaffLink
from leagues import rankings
from players import directory
from screens import codes
from tables import time_and_random
from tests.support import NAMES
from tests.support.api import Api, Night
from tests.support.flights import Festival
from tests.support.tables import (
    Dealer,
    check_or_call,
    moment,
    seated_phones,
    to_act,
    to_next_deadline,
    work,
)
from tests.tournaments.branding.samples import picture, wav
from tournaments.models import Entry, ImportChoices, Letter, MailConsent, Player

OPENED = datetime(2026, 3, 6, 20, 0, 0, 123_456, tzinfo=UTC)
TOKEN = "su_made-up-token-of-the-kept-backup"
PASSWORD = "made-up password"
FLOOR_LINK = "made-up-floor-link"
PLAYER_LINK = "made-up-player-link"


def build():
    with (
        time_machine.travel(OPENED, tick=False) as time,
        time_and_random.using(time_and_random.Sources(rng=Random(1))),
    ):
        api = the_house()
        plan = {"name": "Upstairs", "tables": [{"numbers": "1-4", "seats": 6, "section": "Red"}]}
        main = main_event(api, api.post("/floor-plans", plan)["id"])
        satellite(api, main)
        league(api, finished_with_a_deal(api))
        flights(api)
        mystery(api)
        festival(api)
        scored(api)
        regular(api, main)
        dealt(api, time)
        time.shift(timedelta(seconds=7, microseconds=654_321))
        main.do("clock/pause")
        rankings.store_outdated()


def the_house():
    director = staff.create_account("Director", "director", PASSWORD)
    ApiToken.objects.create(user=director, digest=actors.digest(TOKEN))
    StaffLink.objects.create(label="Floor", role="floor", secret=FLOOR_LINK)
    api = Api(TOKEN)
    api.check = lambda slug: None  # `verify` comes afterwards
    api.post("/players", {"name": "Zoë 山田 🂡", "member_number": "007", "notes": 'a "b"\n\\u0000'})
    barred = api.post("/players", {"name": "Barred Example"})["id"]
    api.post(f"/players/{barred}/bar", {"reason": "Made up", "until": "2099-12-31"})
    api.post("/house-rules", {"title": "Phones", "text": "Not at the table."})
    levels = [{"small_blind": 25, "big_blind": 50, "ante": 0, "seconds": 900}]
    api.post("/structures", {"name": "One level", "levels": levels})
    look = api.post("/looks", {"name": "Made-up Casino", "accent": "#ffcc00"})["id"]
    api.post(f"/looks/{look}/logo", picture())
    api.post(f"/looks/{look}/sounds/level", wav())
    return api


def main_event(api, plan):
    terms = {"fee_minor": 1000, "bounty_minor": 2500, "max_reentries": 1, "seats_per_table": 6}
    game = Night.create(api, 10, name="Main Event", floor_plan_id=plan, **terms)
    Entry.objects.filter(pk=game.ids[0]).update(secret=PLAYER_LINK)
    game.do("clock/start")
    _ada, bram, cleo, dov, *_rest, jules = game.ids
    game.bust(jules, eliminated_by=[bram])
    game.undo(game.bust(cleo, eliminated_by=[bram]))
    api.post(f"{game.path}/entries", {"name": "Late Comer"}, key="late-comer")
    game.do("alternates", name="Next In Line")
    game.do("calls", table=1)
    facts = {"big_blind": 200, "bets": [400, 1100], "chips": [1000, 500]}
    ruling = game.do("rulings", table=1, entry_ids=[dov], question="chips", facts=facts)["id"]
    game.do("penalties", entry_id=dov, kind="hands", amount=3, ruling_id=ruling, reason="Made up")
    code = codes.issue(actors.digest("a made-up TV"))
    api.post("/tvs", {"code": code.text, "name": "Bar TV", "tournament": game.slug})
    weekly = {"template": game.slug, "name": "Weekly", "weekdays": ["fri"], "start_time": "19:30"}
    api.post("/series", weekly | {"last_date": "2026-03-31"})
    return game


def regular(api, game):
    """A player with a pass and mail, who was imported under another name."""
    choices = {"headings": ["a", "b"], "roles": {"a": "name"}, "skip": [], "keep": []}
    ImportChoices.objects.create(kind="directory", sheet_digest="0" * 10, **choices)
    player = Player.objects.get(pk=game.entries[1]["player_id"])
    directory.remember([(player, "0" * 64)])
    api.post(f"/players/{player.pk}/pass")
    MailConsent.objects.create(player=player, email="regular@example.com")
    flight = Entry.objects.get(pk=game.ids[1]).latest_stint.flight
    Letter.objects.create(flight=flight, player=player, kind="invitation", state="sent")


def satellite(api, target):
    game = Night.create(api, name="Satellite", seat_minor=13_500, target=target.slug)
    winner, loser = (game.enter(name)["id"] for name in NAMES[20:22])
    game.do("clock/start")
    game.do("registration/close")
    game.bust(loser)
    ticket = game.do("cage/pay", entry_id=winner)["ticket"]
    target.enter(NAMES[20], ticket=ticket)


def finished_with_a_deal(api):
    game = Night.create(api, 4, False, name="Last Friday", buy_in_minor=25_000, starting_chips=2500)
    game.do("payouts", mode="percentages", percentages=[50, 30, 20])
    game.do("clock/start")
    game.do("registration/close")
    *left, out = game.ids
    game.bust(out)
    game.do("counts", counts=dict(zip(left, [8000, 1000, 1000], strict=True)))
    deal = game.do("deals", method="icm")["id"]
    game.do("deals/consent", deal_id=deal, entry_ids=left)
    game.do("deals/make", deal_id=deal)
    game.do("cage/pay", entry_id=left[0])
    game.do("cage/count", counted_minor={"cash": 54_222})
    game.do("cage/finalise")
    return game


def league(api, night):
    season = f"/seasons/{api.post('/leagues', {'name': 'Friday League'})['seasons'][0]['id']}"
    api.post(f"{season}/nights", {"tournament": night.slug, "weight": "1.25"})
    past = "Date,Player,Points\n2026-02-06,Ada Ashby,12.5\n2026-02-06,Bram Ashby,7.25\n"
    api.post(f"{season}/imports", past.encode())
    best = api.get(f"{season}/standings")["items"][0]["player_id"]
    api.post(f"{season}/bonuses", {"player_id": best, "points": "0.1", "reason": "Royal flush"})


def flights(api):
    first, _second, _day_two = Festival.create(
        lambda **terms: Night.create(api, **terms), 4, 3, name="Festival"
    )
    first.do("clock/start")
    first.bust(first.ids[-1])
    first.bag(25_000, 10_000, 5000)


def mystery(api):
    terms = {"bounty_minor": 1000, "bounty_kind": "mystery", "mystery_from": 4}
    game = Night.create(api, 4, False, name="Mystery", **terms)
    game.do("clock/start")  # and it is still running
    game.do("registration/close")
    game.do("bounties/envelopes")
    first, *_rest, last = game.ids
    game.bust(last, eliminated_by=[first])
    game.do("bounties/draw", entry_id=last)


def festival(api):
    """Its one event is a bracket in its second round."""
    game = Night.create(api, 4, name="Heads-Up", format="heads_up")
    api.post("/festivals", {"name": "Spring"})
    api.post("/festivals/spring/events", {"tournament": game.slug})
    for table in (1, 2):
        game.bust(game.at(table)[0])
    game.do("rounds/next")


def scored(api):
    game = Night.create(api, 3, name="Feature Table", seats_per_table=3)
    game.do("clock/start")
    dealer = Dealer(game).start(10_000, 10_000, 10_000)
    game.do("tables/delay", table=1, seconds=600)
    game.do("seating/swap", entry_id=game.ids[0], with_entry_id=game.ids[1])
    dealer.fold_round()
    dealer.deal()
    dealer.play("300")
    game.do("clock/pause")


def dealt(api, time):
    """One hand is settled, and the second is at its flop."""
    game = Night.create(api, 3, name="Dealt", dealt=True)
    phones = seated_phones(game)
    game.do("clock/start")
    work()
    while True:
        table = game.get("tables/1")
        if table["hand_number"] == 2 and table["hand"]["street"]:
            return
        if phone := to_act(phones, table):
            phone.post("act", **moment(table), **check_or_call(table["hand"]))
        else:
            to_next_deadline(time)
        assert timezone.now() < OPENED + timedelta(minutes=5)
