"""Made-up nights whose logs hold every kind of fact between them, built through the API."""

from datetime import timedelta
from random import Random

import time_machine
from django.test import Client
from django.urls import reverse

from accounts import actors, staff
from accounts.models import ApiToken
from tables import time_and_random
from tests.backups.card_room import OPENED, TOKEN
from tests.support import NAMES
from tests.support.api import Api, Night, level, pause
from tests.support.flights import Festival
from tests.support.tables import Dealer, Phone
from tournaments import tasks

ENTRY = ("place", "prize_minor", "chips", "bounty_minor", "bounties_won_minor", "table", "seat")
ACCOUNT = ("name", "prize_minor", "bounties_minor", "balance_minor")
STATE = ("status", "finalised", "entries", "players_left", "prize_pool_minor", "chips_in_play")
CAGE = ("till_minor", "owed_minor", "owing_minor", "fees_minor", "staff_minor")


def results(api):
    """Each tournament's places, prizes, balances and chips, as the API gives them."""
    return {
        each["slug"]: _results(Night(api, each["slug"]))
        for each in api.get("/tournaments")["items"]
    }


def _results(game):
    def only(names, shown):
        return {name: shown[name] for name in names}

    flights = game.items("flights")
    return only(STATE, game.state) | {
        "by_entry": {str(each["id"]): only(ENTRY, each) for each in game.entries},
        "accounts": [only(ACCOUNT, each) for each in game.items("cage/accounts")],
        "cage": only(CAGE, game.get("cage")),
        "prizes_minor": game.get("payouts")["prizes_minor"],
        "flights": [only(("slug", "chips_in_play", "bagged_chips"), each) for each in flights],
    }


def build(back_up):
    """Returns the results as they were backed up, and as they were after playing on."""
    with (
        time_machine.travel(OPENED, tick=False) as time,
        time_and_random.using(time_and_random.Sources(rng=Random(1))),
    ):
        director = staff.create_account("Director", "director", "made-up password")
        ApiToken.objects.create(user=director, digest=actors.digest(TOKEN))
        api = Api(TOKEN)
        the_clock(api, time)
        for kind in ("fixed", "progressive", "mystery"):
            for until in ("running", "finished", "finalised"):
                bounties(api, kind, until)
        for until in ("running", "finalised"):
            scored(api, until)
            festival(api, until)
        for play in (mid_hand_for_hand, seating, lost_tables, the_floor, the_desk, deal, home_game):
            play(api)
        satellite(api)
        dealt(api)
        back_up()
        return {"backed_up": results(api), "played_on": play_on(api)}


def play_on(api):
    """Finishes nights that were left running. Returns the results that luck has no part in."""
    synced = Night(api, "mid-hand-for-hand")
    synced.do("clock/start")
    synced.bust(synced.at(2)[0])  # in the same hand as the last two
    synced.do("hand-for-hand/release", hand=2, all_finished=True)
    synced.do("hand-for-hand/end")
    finish(Night(api, "mystery-running"), "finalised")
    slugs = ("mid-hand-for-hand", "fixed-running", "progressive-running")
    for slug in slugs:
        finish(Night(api, slug), "finalised")
    return {slug: _results(Night(api, slug)) for slug in slugs}


def finish(game, until):
    while len(left := game.ids) > 1:
        knock_out(game, left[-1], by=[left[-2]])
    if until == "finalised":
        game.do("cage/pay", entry_id=next(pk for pk, place in game.places.items() if place == 1))
        finalise(game)


def finalise(game):
    drawers = game.get("cage")["drawers"]
    game.do("cage/count", counted_minor={d["method"]: abs(d["expected_minor"]) for d in drawers})
    game.do("cage/finalise")


def knock_out(game, *entry_ids, by):
    game.bust(*entry_ids, eliminated_by=by)
    if game.get("bounties")["envelopes_minor"]:
        for entry_id in entry_ids:
            game.do("bounties/draw", entry_id=entry_id)


def release(game):
    game.do("hand-for-hand/release", hand=game.state["hand_for_hand"], all_finished=True)


def the_clock(api, time):
    levels = [
        level(100, ends_registration=True, ends_rebuys=True),
        pause(),
        level(200, pause_after=True),
        level(400, 7200),
    ]
    game = Night.create(api, 3, name="The Clock", levels=levels, max_rebuys=1)
    game.do("settings", fee_minor=500)
    game.do("structure", levels=[*levels, level(800)])
    game.do("clock/start")
    game.do("clock/add", seconds=60)
    time.shift(700)
    game.do("ticker", text="The bar closes at one")
    game.do("clock/jump", level=1)
    time.shift(1600)
    game.do("announcements", text="Dinner is served")
    game.do("clock/start")
    for answer in ("clock/put-back", "clock/keep"):
        tasks.sweep()
        time.shift(600)
        tasks.sweep()
        game.do(answer)
    time.shift(timedelta(minutes=-10))
    game.do("clock/pause")
    time.shift(timedelta(minutes=20))


def bounties(api, kind, until):
    """Rebuys after busts, a re-entry, split and late-named knockouts, and a tie on the bubble."""
    terms = {"bounty_kind": kind, "bounty_minor": 10_000, "fee_minor": 1000, "seats_per_table": 4}
    terms |= {"max_rebuys": 2, "max_reentries": 1, "add_on_minor": 5000, "add_on_chips": 8000}
    game = Night.create(api, 12, name=f"{kind} {until}".title(), mystery_from=9, **terms)
    game.do("clock/start")
    a, b, c, d, e, f, g, h, i, j, k, last = game.ids
    game.bust(a, eliminated_by=[b])
    game.do("rebuys", entry_id=a)
    game.bust(b, eliminated_by=[c, d])
    game.do("rebuys", entry_id=b, method="card")
    game.do("rebuys", entry_id=e, method="later")
    game.do("cage/take", entry_id=e)
    game.bust(a, eliminated_by=[c])
    game.do("entries/re-enter", entry_id=a)
    game.undo(game.bust(f, eliminated_by=[g]))
    game.bust(g, eliminated_by=[f])
    game.do("busts/reinstate", entry_id=g)
    game.bust(last)
    game.do("busts/credit", entry_id=last, eliminated_by=[h])
    game.bust(j, k, eliminated_by=[i], tied=True)
    game.do("add-ons", entry_id=c)
    game.do("add-ons/many", entry_ids=[d, e])
    game.do("registration/close")
    game.do("clock/jump", level=3)
    game.do("payouts", mode="percentages", percentages=[35, 25, 18, 12, 10])
    game.do("payouts/publish")
    if kind == "mystery":
        game.do("bounties/envelopes")
    for out, by in ((i, [c]), (h, [d, e]), (g, [c])):
        knock_out(game, out, by=by)
    game.do("hand-for-hand/start")
    release(game)
    first, second = (game.at(table) for table in list(game.sizes)[:2])
    survivor = next(pk for pk in game.ids if pk not in (first[0], second[0]))
    knock_out(game, first[0], by=[first[-1] if first[1:] else survivor])
    knock_out(game, second[0], by=[second[-1] if second[1:] else survivor])
    game.do("hand-for-hand/end")
    assert game.places[first[0]] == game.places[second[0]] == 5
    game.do("clock/pause")
    if until != "running":
        finish(game, until)


def mid_hand_for_hand(api):
    """Three tie by the floor's choice. In the hand still being played, two more are out."""
    game = Night.create(api, 12, name="Mid Hand For Hand", seats_per_table=4)
    game.do("payouts", mode="percentages", percentages=[20, 16, 14, 12, 10, 8, 6, 5, 5, 4])
    game.do("clock/start")
    game.do("registration/close")
    game.do("hand-for-hand/start")
    game.bust(game.at(1)[0])
    game.bust(*game.at(2)[:2])
    game.do("hand-for-hand/ties", all_tie=True)
    release(game)
    game.bust(game.at(1)[0])
    game.bust(game.at(3)[0])
    game.do("hand-for-hand/report", table=1, hand=2)
    game.do("clock/pause")


def scored(api, until):
    """One hand busts two players and one of them rebuys. Another is left unfinished."""
    terms = {"bounty_minor": 5000, "bounty_kind": "progressive", "max_rebuys": 1}
    game = Night.create(api, 4, name=f"Scored {until}".title(), seats_per_table=4, **terms)
    game.do("clock/start")
    dealer = Dealer(game).start(4000, 6000, 20_000, 10_000)
    short = game.at(1)[0]
    game.do("tables/button", table=1, seat=4)
    dealer.deal()
    dealer.play("20000 f c c")
    for seat, cards in ((1, "2c7d"), (2, "3c8d"), (3, "AsAh")):
        dealer.act("show", seat=seat, cards=cards)
    for cards in ("KsQh4d", "9s", "Jc"):
        dealer.act("deal", cards=cards)
    dealer.confirm()
    game.do("rebuys", entry_id=short)
    dealer.fold_round()
    if until == "running":
        dealer.deal()
        dealer.play("300")
        game.do("tables/hold", table=1)
        game.do("tables/delay", table=1, seconds=60)
        game.do("clock/pause")
    else:
        dealer.confirm()
        game.do("tables/stop-scoring", table=1)
        game.do("registration/close")
        finish(game, until)


def festival(api, until):
    """Bram qualifies twice, and Ada is disqualified with a bag from the other flight."""
    terms = {
        "name": f"Festival {until}".title(),
        "bounty_minor": 2000,
        "bounty_kind": "progressive",
    }
    first, second, day_two = Festival.create(lambda **t: Night.create(api, **t), 5, 3, **terms)
    first.do("flights/remove", flight=first.do("flights")["added"][0])
    first.do("flights/change", name="Friday Flight")
    first.do("clock/start")
    first.bust(first.ids[-1], eliminated_by=[first.ids[1]])
    first.bag(5000, 20_000, 15_000, 10_000)
    second.do("clock/start")
    ada, bram = (second.enter(name)["id"] for name in NAMES[:2])
    second.bust(second.ids[0], eliminated_by=[bram])
    second.do("penalties", entry_id=ada, kind="disqualification", amount=10_000, reason="Made up")
    second.bag(8000, 7000, 25_000)
    day_two.do("day/open")
    cleo = day_two.id_of(NAMES[2])
    day_two.do("bags/check", entry_id=cleo, found=14_900)
    day_two.do("bags/rule", entry_id=cleo, chips=14_900, reason="Counted twice")
    day_two.do("clock/start")
    day_two.bust(day_two.id_of(NAMES[3]), eliminated_by=[cleo])
    day_two.do("clock/pause")
    if until != "running":
        finish(day_two, until)


def seating(api):
    game = Night.create(api, 11, name="Seating", seats_per_table=4)
    game.do("seating/redraw")
    game.do("seating/swap", entry_id=game.at(1)[0], with_entry_id=game.at(2)[0])
    game.do("seating/fix", entry_id=game.at(1)[0], seat=1)
    game.do("tables/resize", table=3, seats=5)
    game.do("seating/block", table=3, seat=5)
    game.do("tables/open")
    game.do("tables/break", table=4)
    game.do("tables/break-order", tables=[2, 3, 1])
    game.do("clock/start")
    game.do("registration/close")
    game.bust(*game.at(min(game.sizes, key=game.sizes.get))[-2:])
    for action in ("claim", "hand-back", "put-off"):
        game.do(f"seating/{action}", proposal_id=game.items("seating/proposals")[0]["id"])
    game.do("seating/apply", proposal_id=game.items("seating/proposals")[0]["id"])
    while len(game.sizes) > 1:
        game.bust(game.ids[-1])
        while game.proposal["kind"] != "none":
            game.apply()
    game.do("busts/reorder", entry_id=max(game.places, key=game.places.get), place=9)
    game.do("clock/pause")

    late = Night.create(api, 3, False, name="Out Before The Draw")
    early_bust = late.bust(late.ids[0])
    late.do("draw")
    late.undo(early_bust, play_resumed=True)


def lost_tables(api):
    """A wrong finish gives its table up, and another event takes it before the undo."""
    plan = {"name": "Upstairs", "tables": [{"numbers": "1-3", "seats": 6}]}
    plan = api.post("/floor-plans", plan)["id"]
    game = Night.create(api, 2, name="Lost Table", floor_plan_id=plan, seats_per_table=6)
    game.do("clock/start")
    game.do("registration/close")
    last = game.bust(game.ids[0])
    Night.create(api, 2, name="Took The Table", floor_plan_id=plan, seats_per_table=6)
    game.undo(last)
    game.do("clock/pause")


def the_floor(api):
    game = Night.create(api, 6, name="The Floor", max_reentries=1)
    a, b, c, d, e, f = game.ids
    game.do("clock/start")
    game.do("counts", counts=dict.fromkeys(game.ids, 10_000))
    call = game.do("calls", table=1)["id"]
    for action in ("claim", "pass", "resolve"):
        game.do(f"calls/{action}", call_id=call)
    game.do("rulings", table=1, entry_ids=[a], decision="The hand is dead.")
    served = game.do("penalties", entry_id=a, kind="hands", amount=1, reason="Made up")["id"]
    game.do("penalties/count", penalty_id=served)
    lifted = game.do("penalties", entry_id=b, kind="rounds", amount=1, reason="Made up")["id"]
    game.do("penalties/lift", penalty_id=lifted)
    game.do("penalties", entry_id=c, kind="chips", amount=700, reason="Made up")
    game.do("penalties", entry_id=d, kind="disqualification", amount=10_000, reason="Made up")
    game.do("entries/re-enter", entry_id=e, surrendered=2500)
    game.do("entries/no-show", entry_id=f, chips=9850)
    game.do("countdowns", table=1)
    game.do("countdowns/stop", table=1)
    odd = {game.seats[a][1]: 3, game.seats[b][1]: 3}
    game.do("chips/race", table=1, chip=25, to_chip=100, odd=odd, overrule=True, reason="Early")
    game.do("chips/audit", counted=game.state["chips_in_play"] + 100, correct=True, reason="Found")
    game.do("clock/pause")


def the_desk(api):
    prices = [{"name": "Staff", "sale": "extra", "staff_minor": 1000, "chips": 2500}]
    terms = {"max_players": 5, "self_registration": True, "prices": prices, "max_reentries": 1}
    game = Night.create(api, 5, name="The Desk", guarantee_minor=80_000, **terms)
    a, b, c, d, _e = game.ids
    game.do("cage/float", amount_minor=20_000)
    game.do("extras", entry_id=a, price="Staff")
    game.do("entries/new-link", entry_id=a)
    Client().post(reverse("join", args=[game.slug]), {"name": "By Phone"})
    game.do("sign-ups/remove", sign_up_id=game.do("alternates", name="Gone Home")["id"])
    first_in_line = game.do("alternates", name="Next In Line")["id"]
    game.do("alternates", name="Last In Line")
    game.do("sign-ups/to-the-back", sign_up_id=first_in_line)
    game.do("entries/unregister", entry_id=b)
    game.do("clock/start")
    game.bust(c)
    twice = game.enter("Cleo Ashbey", overrule=True, reason="Made up")["id"]
    kept, duplicate = (game.entry(pk)["player_id"] for pk in (c, twice))
    api.post(f"/players/{kept}/merge", {"duplicate_id": duplicate})
    game.do("registration/close")
    game.do("registration/reopen")
    game.do("registration/close")
    game.do("payouts/publish")
    game.do("settings", guarantee_minor=100_000)
    game.bust(d)
    game.do("cage/count", counted_minor={"cash": 1000})
    game.do("cage/close")
    game.do("clock/pause")


def deal(api):
    game = Night.create(api, 4, False, name="Deal")
    game.do("payouts", mode="percentages", percentages=[50, 30, 20])
    game.do("clock/start")
    game.do("registration/close")
    *left, out = game.ids
    game.bust(out)
    game.do("counts", counts=dict(zip(left, [25_000, 10_000, 5000], strict=True)))
    game.do("deals/drop", deal_id=game.do("deals", method="even")["id"])
    made = game.do("deals", method="icm", left_minor=3000)["id"]
    game.do("deals/consent", deal_id=made, entry_ids=left)
    game.do("deals/make", deal_id=made)
    finish(game, "finished")


def home_game(api):
    terms = {"head_count": True, "room_code": True, "on_tab": True, "max_rebuys": None}
    game = Night.create(api, name="Home Game", buy_in_minor=2000, **terms)
    game.do("head-count/entries", count=5)
    game.do("clock/start")
    game.do("head-count/rebuy", method="cash")
    game.do("head-count/bust")
    game.do("entries/names", names=dict(zip((e["id"] for e in game.entries), NAMES, strict=False)))
    phone = Phone(game, game.entry(game.ids[0]))
    phone.post("report", what="rebuy")
    game.do("reports/dismiss", entry_id=phone.id, what="rebuy")
    phone.post("report", what="out")
    game.do("reports/confirm", entry_id=phone.id, what="out")
    game.do("rebuys", entry_id=phone.id)
    game.do("registration/close")
    finish(game, "finished")
    transfer = game.items("settle-up")[0]
    game.do(
        "settle-up", **{name: transfer[name] for name in ("payer_id", "payee_id", "amount_minor")}
    )


def satellite(api):
    target = Night.create(api, 2, name="Target", buy_in_minor=20_000)
    game = Night.create(api, name="Satellite", seat_minor=20_000, target=target.slug)
    for name in NAMES[20:25]:
        game.enter(name)
    game.do("clock/start")
    game.do("registration/close")
    winner, _other, *losers = game.ids
    game.bust(*losers)
    target.enter(NAMES[20], ticket=game.do("cage/pay", entry_id=winner)["ticket"])


def dealt(api):
    game = Night.create(api, 2, name="Dealt", dealt=True)
    Phone(game, game.entries[0]).claim()
    game.do("chips/adjust", entry_id=game.ids[0], chips=500, reason="Made up")
