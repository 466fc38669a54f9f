"""A random night, played into the model as it happened and into the product as staff record it."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest

from tests.support import NAMES
from tests.support.api import Night
from tests.tournaments.corrections import model
from tournaments import invariants
from tournaments.state.lookups import find

FORMATS = {
    "plain": {},
    "fixed": {"bounty_kind": "fixed"},
    "progressive": {"bounty_kind": "progressive"},
    "mystery": {"bounty_kind": "mystery", "mystery_from": 5},
    "guarantee": {"guarantee_minor": 400_000},
    "satellite": {"seat_minor": 61_000},
    "flights": {"bounty_kind": "progressive"},
}
TERMS = {
    "buy_in_minor": model.BUY_IN,
    "fee_minor": model.FEE,
    "starting_chips": model.STACK,
    "rebuy_minor": model.REBUY,
    "add_on_minor": model.ADD_ON,
    "add_on_chips": model.ADD_ON_CHIPS,
    "max_rebuys": None,
    "max_reentries": None,
    "seats_per_table": 4,
}
BOUNTIES = {"bounty_minor": model.BOUNTY, "rebuy_bounty_minor": model.REBUY_BOUNTY}


@dataclass
class Hand:
    """One table's busts, the worst first."""

    out: list
    winners: list
    tied: bool = False
    rebuys: bool = False  # its one loser buys straight back in
    synced: bool = False
    winner_rebuys: int = field(init=False)

    def __post_init__(self):
        self.winner_rebuys = sum(winner.knockouts_rebought for winner in self.winners)


def ids(entries):
    return [entry.id for entry in entries]


class Evening:
    def __init__(self, api, rng, name, slip):
        self.rng, self.name, self.slip, terms = rng, name, slip, FORMATS[name]
        bounties = BOUNTIES if "bounty_kind" in terms else {}
        self.game = Night.create(api, **TERMS | bounties | terms)
        refund = name != "satellite" and rng.random() < 0.5
        self.model = model.Model(terms | {"bubble_refund": refund})
        plan = {"mode": "percentages", "percentages": model.PERCENTAGES, "unit_minor": 1}
        self.do("payouts", bubble_refund=refund, **plan)
        self.names, self.flight, self.is_open = iter(NAMES), 0, True
        self.bagged = {}

    def do(self, action, /, **body):
        return self.game.do(action, **body)

    def undo(self, answer):
        return self.game.undo(answer, play_resumed=True)

    @property
    def playing(self):
        return [entry for entry in self.model.left if entry not in self.bagged]

    @property
    def free(self):
        """Those whom staff could record something about, in a random order."""
        free = [entry for entry in self.playing if entry not in self.slip.frozen]
        return self.rng.sample(free, len(free))

    def play(self):
        if self.name == "flights":
            self.play_flights()
        else:
            self.play_the_start(11)
            self.do("payouts/publish")
            self.play_hand_for_hand()
        self.play_to_the_finish()
        self.settle()
        self.compare_finish()

    def play_flights(self):
        self.do("flights")
        *starting, day_two = (Night(self.game.api, f["slug"]) for f in self.game.items("flights"))
        for self.flight, self.game in enumerate(starting):
            self.model.chips, self.is_open = 0, True
            self.play_the_start(7, again=[entry.name for entry in self.bagged][:1])
            self.play_hand_for_hand(keeping=3)
            self.settle()
            self.do("day/stop", overrule=True, reason="It is late")
            *first, last = self.playing
            bags = {entry: 1000 * (n + 1) + self.flight for n, entry in enumerate(first)}
            bags[last] = self.model.chips - sum(bags.values())
            self.do("bags", bags={entry.id: chips for entry, chips in bags.items()})
            self.do("day/end")
            self.bagged |= bags
        self.game = day_two
        self.do("day/open")
        self.model.merge_flights(self.bagged)
        self.bagged, self.flight = {}, 2
        self.do("clock/start")

    def play_the_start(self, players, again=()):
        for name in [*again, *(next(self.names) for _player in range(players))]:
            self.enter(name)
        self.do("draw")
        self.do("clock/start")
        steps = [self.hand, self.hand_and_rebuy, self.hand_and_rebuy, self.re_entry, self.sale]
        steps += [self.hand_and_rebuy, self.surrender, self.penalty, self.no_show]
        for _step in range(10):
            self.step(self.rng.choice(steps if len(self.playing) > 7 else steps[1:-1]))
        if not self.slip.outlasts_registration:
            self.settle()
        self.do("registration/close")
        self.do("clock/jump", level=3)
        self.is_open = False

    def step(self, work):
        self.slip.between_steps(self)
        if len(self.free) < 4:
            self.settle()
        work()
        self.draw_envelopes()

    def enter(self, name):
        return self.model.enter(self.do("entries", name=name)["id"], name, self.flight)

    def record(self, hand):
        if not self.slip.instead_of(self, hand):
            self.bust(hand)

    def bust(self, hand, **changes):
        body = {"entry_ids": ids(hand.out), "eliminated_by": ids(hand.winners), "tied": hand.tied}
        return self.do("busts", **body | changes)

    def some_hand(self, most=2, **more):
        free, rng = self.free, self.rng
        most = min(most, len(self.playing) - self.model.survivors)
        out = free[: min(most, len(free) - 1, rng.choice([1, 1, 2]))]
        winners = free[len(out) :][: rng.choice([1, 1, 1, 1, 2, 2, 0])]
        return Hand(out, winners, tied=len(out) > 1 and rng.random() < 0.5, **more)

    def hand(self, most=2):
        hand = self.some_hand(most)
        self.record(hand)
        losers = [(entry, hand.winners) for entry in hand.out]
        self.model.go_out([losers] if hand.tied else [[each] for each in losers])

    def hand_and_rebuy(self):
        hand = self.some_hand(1, rebuys=True)
        self.record(hand)
        self.do("rebuys", entry_id=hand.out[0].id)
        self.model.lose_stack_and_rebuy(hand.out[0], hand.winners)

    def re_entry(self):
        hand = self.some_hand(1)
        self.bust(hand)
        self.model.go_out([[(entry := hand.out[0], hand.winners)]])
        again = self.do("entries/re-enter", entry_id=entry.id)
        self.model.enter(again["id"], entry.name, self.flight).has_played = True

    def surrender(self):
        entry = self.free[0]
        again = self.do("entries/re-enter", entry_id=entry.id, surrendered=900)
        self.model.chips -= 900
        self.model.give_up(entry, self.model.enter(again["id"], entry.name, self.flight))

    def sale(self):
        entry = self.free[0]
        if entry.has_add_on or self.rng.random() < 0.5:
            self.do("rebuys", entry_id=entry.id)
            self.model.rebuy(entry)
        else:
            self.do("add-ons", entry_id=entry.id)
            self.model.add_on(entry)

    def penalty(self):
        entry = self.free[0]
        entry.count = 6000
        self.do("counts", counts={entry.id: entry.count})
        self.do("penalties", entry_id=entry.id, kind="chips", amount=700, reason="Slow play")
        self.model.penalty(entry, 700)

    def no_show(self):
        absent = [e for e in self.free if not e.has_played and e not in self.slip.named]
        if absent:
            self.do(
                self.rng.choice(["entries/no-show", "entries/unregister"]), entry_id=absent[0].id
            )
            self.model.never_came(absent[0])

    def disqualification(self):
        entry = self.free[0]
        self.do("penalties", entry_id=entry.id, kind="disqualification", amount=800, reason="Abuse")
        self.model.chips -= 800
        self.model.go_out([[(entry, [])]])

    def play_hand_for_hand(self, keeping=4):
        if self.name != "flights" and self.rng.random() < 0.3:
            self.step(self.disqualification)
        self.do("hand-for-hand/start")
        for number in (1, 2):
            self.synced_hand(min(3, len(self.playing) - max(keeping, self.model.survivors + 1)))
            self.do("hand-for-hand/release", hand=number, all_finished=True)
            self.slip.between_steps(self, may_begin=False)
        self.do("hand-for-hand/end")

    def synced_hand(self, most):
        """The best to go out at each table tie, then the second best, and so on."""
        self.slip.between_steps(self)
        seats, free = self.game.seats, self.free
        out = free[: max(0, min(most, len(free) - 1, self.rng.choice([1, 2, 2, 3])))]
        tables = {}
        for entry in out:
            hand = Hand([entry], [self.rng.choice(free[len(out) :])], synced=True)
            tables.setdefault(seats[entry.id][0], []).insert(0, hand)
        for own in tables.values():
            for hand in reversed(own):
                if len(tables) == len(out):
                    self.record(hand)
                else:
                    self.bust(hand)
                self.draw_envelopes()
        tiers = [[hand for hand in tier if hand] for tier in zip_longest(*tables.values())]
        self.model.go_out([[(h.out[0], h.winners) for h in tier] for tier in reversed(tiers)])

    def play_to_the_finish(self):
        may_deal = self.name != "satellite" and not self.slip.needs_a_last_hand
        deals_at = self.rng.choice([0, 0, 3]) * may_deal
        while len(self.playing) > max(deals_at, self.model.survivors + 1):
            if len(self.playing) <= self.model.survivors + 3:
                self.settle()
            room = len(self.playing) - max(deals_at, self.model.survivors + 1)
            self.step(lambda room=room: self.hand(min(2, room)))
        self.settle()
        if deals_at:
            self.deal()
        while len(self.playing) > self.model.survivors and (
            self.model.left_to_play_for or not deals_at
        ):
            self.hand(1)
        self.slip.between_steps(self, may_begin=False)

    def deal(self):
        first, second, third = self.model.prizes[:3]
        self.model.left_to_play_for = left = self.rng.choice([0, 500])
        shares = (first - left - 1000, second + 700, third + 300)
        for entry, chips, share in zip(self.free, (9000, 7000, 5000), shares, strict=True):
            entry.count, self.model.deal[entry] = chips, share
        self.do("counts", counts={entry.id: entry.count for entry in self.playing})
        amounts = {entry.id: share for entry, share in self.model.deal.items()}
        if not self.slip.instead_of_a_deal(self, amounts, left):
            self.make_deal(amounts, left)

    def make_deal(self, amounts, left):
        deal = self.do("deals", method="icm", amounts_minor=amounts, left_minor=left)["id"]
        self.do("deals/consent", deal_id=deal, entry_ids=list(amounts))
        return self.do("deals/make", deal_id=deal)

    def draw_envelopes(self):
        if self.name != "mystery" or self.is_open:
            return
        if not self.model.envelopes and not self.game.logged("envelopes_filled"):
            if self.slip.changes_the_pool:
                return
            pool = self.model.loose_bounties
            self.do("bounties/envelopes", amounts_minor=[pool - 10_000, 4003, 2999, 1999, 999])
        for entry_id in self.game.get("bounties")["to_draw"]:
            amount = self.do("bounties/draw", entry_id=entry_id)["amount_minor"]
            others = {pk: each for pk, each in self.model.envelopes.items() if each != amount}
            self.model.envelopes = others | {entry_id: amount}

    def settle(self):
        """Correct the slip, if it has been made."""
        self.slip.correct_now(self)
        self.draw_envelopes()

    def compare_play(self):
        assert invariants.differences(find(self.game.slug)) == []
        rows, true = {row["id"]: row for row in self.game.entries}, self.model
        assert {pk: row["eliminated_by"] for pk, row in rows.items()} == {
            entry.id: ids(entry.winners) for entry in true.entries
        }
        if self.game.state["status"] == "finished":
            return
        assert {pk: row["place"] for pk, row in rows.items()} == {
            entry.id: true.place_of(entry) for entry in true.entries
        }
        assert self.game.state["chips_in_play"] == true.chips
        for entry in self.playing:
            assert (rows[entry.id]["bounty_minor"], rows[entry.id]["chips"]) == (
                entry.head,
                entry.count,
            )

    def compare_finish(self):
        self.compare_play()
        game, finishes = self.game, self.model.finishes()
        assert game.state["status"] == "finished"
        assert {
            row["id"]: (row["place"], row["prize_minor"] or 0, row["bounties_won_minor"])
            for row in game.entries
        } == {entry.id: finish for entry, finish in finishes.items()}

        # What each player has been handed or is still owed, less what they have handed over.
        due = Counter({name: -amount for name, amount in self.model.charged.items()})
        for entry, (_place, prize, bounties) in finishes.items():
            due[entry.name] += prize + bounties
        got = Counter({each["name"]: each["balance_minor"] for each in game.items("cage/accounts")})
        names = {entry.pk: entry.name for entry in find(game.slug).entries.all()}
        for receipt in game.items("receipts"):
            got[names[receipt["entry_id"]]] -= 0 if receipt["void"] else receipt["taken_minor"]
        tickets = [t for t in game.api.get("/tickets")["items"] if t["won_in"] == game.slug]
        for ticket in tickets:
            got[ticket["name"]] += ticket["value_minor"]
        assert got == due
        assert {ticket["name"] for ticket in tickets} <= {e.name for e in self.model.left}
