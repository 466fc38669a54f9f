"""Seeded random tournaments of every format, in which money in must equal money out."""

import json
import os
from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest
from django.core.management import call_command

from tables import time_and_random
from tests.support import NAMES, slow_except
from tests.support.api import Night

TENDERS = ["cash", "cash", "card", "transfer", "other"]
FLOAT = 10**7
REBUYS = {"max_rebuys": None, "double_rebuys": True, "add_on_chips": 5000}
AGAIN = REBUYS | {"max_reentries": 2}
# A range is drawn from.
BOUNTY = {"bounty_minor": range(1, 5000), "bounty_unit_minor": [1, 25, 500]}
FORMATS = {
    "progressive": AGAIN
    | BOUNTY
    | {"bounty_kind": "progressive", "bounty_paid_percent": [0, 33, 50, 100]},
    "mystery": AGAIN | BOUNTY | {"bounty_kind": "mystery", "mystery_from": [None, 5, 6, 30]},
    "freezeout": {},
    "rebuy": REBUYS | {"rebuy_minor": range(9999), "add_on_minor": range(9999)},
    "re-entry": {"max_reentries": None},
    "freeroll": REBUYS
    | {"buy_in_minor": 0, "fee_minor": 0, "staff_minor": 0}
    | {"added_minor": range(1, 99_999), "rebuy_minor": [0, 333]},
    "guarantee": AGAIN
    | {"guarantee_minor": range(199_999), "added_minor": range(9999)}
    | {"league_minor": range(999), "league_percent": range(20)},
    "fixed": AGAIN | BOUNTY | {"rebuy_bounty_minor": [None, 0, 777]},
    "satellite": {"max_reentries": 1, "buy_in_minor": range(9000, 9999), "seat_minor": 34_567},
}
ENDINGS = ["a deal", "a deal and then play", "play"]
SEEDS = int(os.environ.get("BALANCE_SEEDS", len(FORMATS)))  # set it for a longer hunt


@dataclass
class Deed:
    """What one command did with money, by the test's own reckoning."""

    entry: int = 0
    charged: Counter | None = None
    taken: int = 0  # negative if it was handed over
    ticket: int = 0
    withdrawn: bool = False


class Evening:
    """Gives random commands, and keeps a tally that owes nothing to the ledger."""

    def __init__(self, api, rng, terms):
        usual = {
            "buy_in_minor": range(1, 19_999),
            "fee_minor": range(999),
            "staff_minor": range(99),
        }
        drawn = {
            name: rng.choice(value) if isinstance(value, range | list) else value
            for name, value in (usual | terms).items()
        }
        self.rng, self.game = rng, Night.create(api, seats_per_table=10, **drawn)
        self.terms = self.game.get("settings")
        self.names = iter(NAMES)
        self.player_of = {}  # a name, by entry id
        self.deeds = {}  # those that stand, by event id
        self.reached = Counter()

    def attempt(self, action, **body):
        """The answer, or None if it was refused. Nothing else may happen."""
        game = self.game
        response = game.api.send("POST", f"{game.path}/{action}", json.dumps(body).encode())
        assert response.status_code in (200, 201, 409), (action, body, response.content)
        if response.status_code == 409:
            return None
        answer = response.json()
        self.reached[action.split("/")[-1]] += 1
        if self.reached.total() % 6 == 0:  # the invariants cost more than the command
            game.api.check(game.slug)
        if "undone" in answer:
            for event in answer["undone"]:
                self.deeds.pop(event, None)
        else:
            self.deeds[answer["event_id"]] = self.deed(action, body, answer)
        return answer

    def do(self, action, **body):
        return self.attempt(action, **body) or pytest.fail(self.game.refused(action, **body))

    def deed(self, action, body, answer):
        entry = body.get("entry_id", 0)
        if action in ("entries", "entries/re-enter"):
            entry = answer["id"]
            self.player_of[entry] = answer["player_name"]
        if price := self.price(action, body):
            return Deed(entry, price, 0 if body["method"] == "later" else price.total())
        if action in ("entries/unregister", "entries/no-show"):
            return Deed(entry, taken=-answer["refund_minor"], withdrawn=True)
        if action == "cage/take":
            return Deed(entry, taken=answer["amount_minor"])
        if action == "cage/pay":
            seat = self.terms["seat_minor"] if answer["ticket"] else 0
            return Deed(entry, taken=-answer["amount_minor"], ticket=seat)
        return Deed()

    def price(self, action, body):
        terms = {name.removesuffix("_minor"): value for name, value in self.terms.items()}
        if action in ("entries", "entries/re-enter"):
            return Counter({name: terms[name] for name in ("bounty", "fee", "staff")}) + Counter(
                pool=terms["buy_in"]
            )
        if action == "rebuys":
            pool = terms["buy_in"] if terms["rebuy"] is None else terms["rebuy"]
            bounty = terms["bounty"] if terms["rebuy_bounty"] is None else terms["rebuy_bounty"]
            return Counter(pool=pool * (1 + body["double"]), bounty=bounty * (1 + body["double"]))
        return Counter(pool=terms["add_on"]) if action == "add-ons" else None

    def enter(self):
        self.attempt("entries", name=next(self.names), method=self.rng.choice([*TENDERS, "later"]))

    def step(self, entering=False):
        rng, terms, entries = self.rng, self.terms, self.game.entries
        still_in = [each["id"] for each in entries if each["place"] in (None, 1)]
        out = [each["id"] for each in entries if each["id"] not in still_in]
        one, two, three = (rng.sample(still_in, len(still_in)) * 3)[:3]
        gone, anyone = rng.choice(out or still_in), rng.choice(still_in + out)
        winners = rng.choice([[two], [two], [two, three], []])
        sale, tender = {"method": rng.choice([*TENDERS, "later"])}, {"method": rng.choice(TENDERS)}
        place = rng.randint(len(still_in), len(entries))
        again, more = entering and terms["max_reentries"] != 0, entering and terms["add_on_chips"]
        paid = {"mode": "percentages", "percentages": [47.5, 31.25, 21.25], "unit_minor": 7}
        weighted = [
            (8, "busts", {"entry_ids": [one], "eliminated_by": winners}),
            (2, "busts", {"entry_ids": [one, two], "eliminated_by": [three], "tied": True}),
            (1, "busts", {"entry_ids": [one], "eliminated_by": [anyone], "place": place}),
            (3, "busts/credit", {"entry_id": gone, "eliminated_by": [anyone, *winners]}),
            (2, "busts/reinstate", {"entry_id": gone}),
            (1, "busts/reorder", {"entry_id": gone, "place": place}),
            (3, "cage/pay", {"entry_id": anyone, **tender}),
            (1, "cage/take", {"entry_id": anyone, "amount_minor": 101, **tender}),
            (1, "payouts", paid | {"reason": "Asked for"}),
            (1, "payouts", {"mode": "automatic", "bubble_refund": True, "reason": "Asked for"}),
            (not entering, "payouts/publish", {}),
            (9 * (terms["bounty_kind"] == "mystery"), "bounties/draw", {"entry_id": gone}),
            (2 * entering, "entries/unregister", {"entry_id": one}),
            (2 * entering, "entries/no-show", {"entry_id": one}),
            (3 * again, "entries/re-enter", {"entry_id": gone, **sale}),
            (2 * again, "entries/re-enter", {"entry_id": one, "eliminated_by": winners, **sale}),
            (1 * again, "entries/re-enter", {"entry_id": one, "surrendered": 900, **sale}),
            (4 * bool(more), "rebuys", {"entry_id": gone, "double": rng.random() < 0.3, **sale}),
            (2 * bool(more), "rebuys", {"entry_id": one, "double": False, **sale}),
            (3 * bool(more), "add-ons", {"entry_id": one, **sale}),
        ]
        if rng.random() < 0.25 and self.deeds:
            self.undo(rng.choice(list(self.deeds)[-5:]))
        else:
            _weight, action, body = rng.choices(weighted, [each[0] for each in weighted])[0]
            self.attempt(action, **body)

    def undo(self, event):
        return self.attempt(f"events/{event}/undo", play_resumed=True)

    def play_down_to(self, left):
        """It ends with registration closed, though an undo may reopen it on the way."""
        for _step in range(300):
            state = self.game.state
            if state["registration_open"]:
                self.do("registration/close")
            elif state["status"] == "finished" or state["players_left"] <= left:
                return
            else:
                self.step()
        pytest.fail("it never ended")

    def deal(self, plays_on):
        rng, game = self.rng, self.game
        ids = game.ids
        self.do("counts", counts={pk: rng.choice([5000, rng.randint(1, 9999)]) for pk in ids})
        first, second, *_rest = [*game.get("deals/quote")["prizes_minor"], 0]
        asked = {
            "left_minor": rng.randint(min(1, first - second), first - second) * plays_on,
            "unit_minor": rng.choice([1, 100, 500]),
        }
        method = rng.choice(["icm", "chip_chop", "even"])
        query = "&".join(f"{name}={value}" for name, value in asked.items())
        leader, *_others, last = game.get(f"deals/quote?{query}")["players"]
        tip = rng.randint(0, leader["amounts_minor"][method] // 9)
        adjusted = {
            leader["entry_id"]: leader["amounts_minor"][method] - tip,
            last["entry_id"]: last["amounts_minor"][method] + tip,
        }
        deal = self.do("deals", method=method, amounts_minor=adjusted, **asked)["id"]
        self.do("deals/consent", deal_id=deal, entry_ids=ids)
        return self.do("deals/make", deal_id=deal)

    def play(self, ending):
        rng, game = self.rng, self.game
        for _player in range(rng.randint(7, 9)):
            self.enter()
        game.do("clock/start")
        if rng.random() < 0.3:
            game.do("draw")
        for _step in range(12):
            self.step(entering=True)
        while len(game.ids) < 6:
            self.enter()
        one, two, *winners = rng.sample(game.ids, 4)
        tie = {"entry_ids": [one, two], "tied": True, "eliminated_by": winners}
        assert self.undo(self.do("busts", **tie)["event_id"])
        self.reached["tie"] += self.do("busts", **tie)["finishes"][0]["tied"]
        self.play_down_to(4)
        if ending != "play" and game.state["status"] != "finished":
            self.deal(plays_on=ending != "a deal")
            if ending != "a deal" and rng.random() < 0.4 and game.state["status"] != "finished":
                self.deal(plays_on=rng.random() < 0.5)
        self.play_down_to(1)
        for _step in range(2):  # corrections after the finish
            self.step()
        self.play_down_to(1)

    def close_out(self):
        game = self.game
        waiting = game.get("bounties")
        for entry in set(waiting["to_draw"]) - set(waiting["to_credit"]):
            self.do("bounties/draw", entry_id=entry)
        for account in game.items("cage/accounts"):
            if owed := account["balance_minor"]:
                action = "cage/pay" if owed > 0 else "cage/take"
                self.do(action, entry_id=account["entry_id"], method=self.rng.choice(TENDERS))
        game.do("cage/float", amount_minor=FLOAT)
        drawers = game.get("cage")["drawers"]
        game.do(
            "cage/count", counted_minor={d["method"]: abs(d["expected_minor"]) for d in drawers}
        )
        game.do("cage/finalise")


@pytest.mark.parametrize("seed", slow_except(range(SEEDS), 0))
def test_money_in_equals_money_out_to_the_minor_unit(api, time, seed):
    rng, (lap, turn) = Random(seed), divmod(seed, len(FORMATS))
    ending = ENDINGS[(lap + turn) % len(ENDINGS)]
    with time_and_random.using(time_and_random.Sources(rng=rng)):
        evening = Evening(api, rng, list(FORMATS.values())[turn])
        evening.play(ending)
        evening.close_out()
    call_command("verify")
    game, terms, deeds = evening.game, evening.terms, evening.deeds.values()
    assert evening.reached["tie"]
    assert evening.reached["undo"]
    assert evening.reached["make"] or ending == "play" or game.state["seats"]

    withdrawn = {deed.entry for deed in deeds if deed.withdrawn}
    sales = [deed for deed in deeds if deed.charged and deed.entry not in withdrawn]
    sold = sum((deed.charged for deed in sales), Counter())
    league = min(
        sold["pool"], terms["league_minor"] + sold["pool"] * terms["league_percent"] // 100
    )
    pool = max(terms["guarantee_minor"], sold["pool"] - league + terms["added_minor"])
    from_the_house = pool - (sold["pool"] - league)
    accounts, cage = game.items("cage/accounts"), game.get("cage")
    assert sum(each["prize_minor"] for each in accounts) == pool
    assert sum(each["bounties_minor"] for each in accounts) == sold["bounty"]
    assert min(min(each["prize_minor"], each["bounties_minor"]) for each in accounts) >= 0

    # Each player leaves with what they won, less what they bought.
    net = Counter({each["name"]: each["prize_minor"] + each["bounties_minor"] for each in accounts})
    for deed in sales:
        net[evening.player_of[deed.entry]] -= deed.charged.total()
    for deed in deeds:
        net[evening.player_of.get(deed.entry)] += deed.taken - deed.ticket
    assert {name: left for name, left in net.items() if left} == {}

    in_the_till, tickets = sum(deed.taken for deed in deeds), sum(deed.ticket for deed in deeds)
    assert in_the_till == sold["fee"] + sold["staff"] + league + tickets - from_the_house
    assert sum(each["counted_minor"] for each in cage["drawers"]) == in_the_till + FLOAT
    assert {name: held for name, held in game.get("ledger")["balances_minor"].items() if held} == {
        name: held
        for name, held in {
            "till": -in_the_till - FLOAT,
            "house": FLOAT - from_the_house,
            "fees": sold["fee"],
            "staff": sold["staff"],
            "league": league,
            "tickets": tickets,
        }.items()
        if held
    }
