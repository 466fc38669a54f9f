"""Each slip that staff can make, with each correction on offer for it.

A slip is a generator. It makes the slip, yields while play goes on, and then corrects it. One that
does not suit the moment returns at once. Add a slip here for each new command.
"""

import json
from dataclasses import dataclass
from typing import Any

from tests.tournaments.corrections.evening import FORMATS, ids

BOUNTY_FORMATS = ("fixed", "progressive", "progressive", "mystery", "flights")


@dataclass
class Plan:
    work: Any
    correction: str
    when: str  # "between" steps, in place of a "hand" or the "last" hand, or in place of a "deal"
    formats: tuple

    def __str__(self):
        return f"{self.work.__name__}-{self.correction}"


PLANS = []


def slip(*corrections, when="between", formats=(*FORMATS, "progressive")):
    def add(work):
        PLANS.extend(Plan(work, correction, when, formats) for correction in corrections)
        return work

    return add


class Slip:
    """One night's slip: when it is made, and how long it stands."""

    def __init__(self, plan, rng):
        self.plan, self.rng, self.by = plan, rng, plan.correction
        self.chances_to_let_go = rng.randrange(13 if plan.when == "between" else 7)
        self.standing, self.was_corrected = None, False
        self.needs_a_last_hand = plan.when == "last"
        self._forget()

    def _forget(self):
        self.frozen, self.named = [], []  # about whom nothing can be recorded; who won a knockout
        self.outlasts_registration, self.changes_the_pool = True, False

    def _begin(self, when, night, *arguments):
        if self.plan.when != when or self.standing or self.was_corrected:
            return False
        self.chances_to_let_go -= 1
        if self.chances_to_let_go >= 0 and when in ("between", "hand"):
            return False
        steps = self.plan.work(night, self, *arguments)
        self.standing = steps if next(steps, "unsuited") != "unsuited" else None
        return bool(self.standing)

    def between_steps(self, night, may_begin=True):
        if may_begin and len(night.free) > night.model.survivors + 3:
            self._begin("between", night)
        if self.rng.random() < 0.2:
            self.correct_now(night)

    def instead_of(self, night, hand):
        is_last = len(night.playing) - len(hand.out) == night.model.survivors and not hand.rebuys
        if is_last:
            return self._begin("last", night, hand)
        return len(night.playing) > night.model.survivors + 3 and self._begin("hand", night, hand)

    def instead_of_a_deal(self, night, amounts, left):
        made = self._begin("deal", night, amounts, left)
        self.correct_now(night)
        return made

    def correct_now(self, night):
        if self.standing:
            assert next(self.standing, "done") == "done"
            self.standing, self.was_corrected = None, True
            self._forget()
            night.compare_play()


def take_back_bust(night, slip, answer, entry):
    if slip.by == "undo":
        night.undo(answer)
    else:
        night.do("busts/reinstate", entry_id=entry.id, overrule=True, reason="A mistake")


def true_place(night, entry):
    """What the floor types to put this entry where it really finished."""
    (tied,) = [group for group in night.model.out if entry in group]
    if len(tied) == 1:
        return {"place": night.model.place_of(entry)}
    other = next(each for each in tied if each is not entry)
    return {"place": night.game.entry(other.id)["place"], "tied": True}


@slip("undo", "reinstate")
def bust_of_a_player_who_is_in(night, slip):
    entry, winner, *_rest = night.free
    slip.frozen, slip.named = [entry], [winner]
    answer = night.do("busts", entry_ids=[entry.id], eliminated_by=[winner.id])
    yield
    take_back_bust(night, slip, answer, entry)


@slip("undo", "reinstate")
def disqualification_of_the_wrong_player(night, slip):
    slip.frozen = [entry] = night.free[:1]
    body = {"entry_id": entry.id, "kind": "disqualification", "amount": 4000, "reason": "Abuse"}
    answer = night.do("penalties", **body)
    yield
    take_back_bust(night, slip, answer, entry)


@slip("insert", "record-and-reorder", when="hand")
def missed_bust(night, slip, hand):
    if hand.rebuys or len(hand.out) > 1:
        return
    (entry,) = slip.frozen = list(hand.out)
    slip.frozen += hand.winners if slip.by == "record-and-reorder" else []
    yield
    where = true_place(night, entry) | {"winner_rebuys": hand.winner_rebuys}
    if slip.by == "insert":
        night.bust(hand, **where)
    elif night.game.state["hand_for_hand"]:  # recording it now would rank it with this hand
        night.bust(hand, place=night.game.state["players_left"])
        night.do("busts/reorder", entry_id=entry.id, **where | true_place(night, entry))
    else:
        night.bust(hand)
        night.do("busts/reorder", entry_id=entry.id, **where | true_place(night, entry))


@slip("undo", "reinstate", when="hand")
def bust_of_the_wrong_player(night, slip, hand):
    others = [entry for entry in night.free if entry not in hand.out + hand.winners]
    if hand.rebuys or hand.synced or len(hand.out) > 1 or not others:
        return
    slip.frozen = [hand.out[0], others[0]]
    answer = night.bust(hand, entry_ids=[others[0].id])
    yield
    take_back_bust(night, slip, answer, others[0])
    where = true_place(night, hand.out[0])
    night.bust(hand, winner_rebuys=hand.winner_rebuys, **where)


@slip("wrong", "nobody", when="hand", formats=BOUNTY_FORMATS)
def knockout_credited_to(night, slip, hand):
    others = [entry for entry in night.free if entry not in hand.out + hand.winners]
    if hand.synced and slip.by == "wrong":  # any of them may be going out on this hand
        return
    if not (hand.winners and others):
        return
    slip.named = others[:1] if slip.by == "wrong" else []
    rebuy = {"before_rebuy": hand.out[0].rebuys + 1} if hand.rebuys else {}
    night.bust(hand, eliminated_by=ids(slip.named))
    yield
    for entry in hand.out:
        action = night.rng.choice(["busts/credit", "head-count/credit"])
        night.do(action, entry_id=entry.id, eliminated_by=ids(hand.winners), **rebuy)


@slip("credit", when="hand", formats=BOUNTY_FORMATS)
def rebuy_with_no_bust(night, slip, hand):
    if not (hand.rebuys and hand.winners) or hand.out[0].count:
        return
    body = {"entry_id": hand.out[0].id, "before_rebuy": hand.out[0].rebuys + 1}
    yield
    night.do("busts/credit", eliminated_by=ids(hand.winners), **body)


@slip("reorder", when="hand")
def tie_given_or_missed(night, slip, hand):
    if len(hand.out) < 2:
        return
    night.bust(hand, tied=not hand.tied)
    yield
    night.do("busts/reorder", entry_id=hand.out[0].id, **true_place(night, hand.out[0]))


@slip("undo", "reorder")
def place_corrected_wrongly(night, slip):
    out = [e for tied in night.model.out for e in tied if e.flight == night.flight]
    if len(out) < 3:
        return
    entry, other = night.rng.sample(out, 2)
    body = {"entry_id": entry.id, "place": night.model.place_of(other), "tied": len(out) % 2 == 0}
    response = night.game.api.send("POST", f"{night.game.path}/busts/reorder", json.dumps(body))
    if response.status_code == 409:  # it is inside a tie, or at odds with a knockout
        return
    yield
    if slip.by == "undo":
        night.undo(response.json())
    else:
        night.do("busts/reorder", entry_id=entry.id, **true_place(night, entry))


@slip("undo", "raise-the-winner", "lower-the-loser", when="last")
def wrong_winner(night, slip, hand):
    (loser,), winner = hand.out, (hand.winners or [e for e in night.free if e not in hand.out])[0]
    if slip.by == "raise-the-winner" and night.model.survivors > 1:
        return
    named = [loser.id if each is winner else each.id for each in hand.winners]
    answer = night.do("busts", entry_ids=[winner.id], eliminated_by=named)
    night.draw_envelopes()
    night.do("cage/pay", entry_id=loser.id)
    yield
    if slip.by == "undo":
        night.undo(answer)
        night.bust(hand)
    elif slip.by == "raise-the-winner":
        night.do("busts/reorder", entry_id=winner.id, place=1)
    else:
        night.do("busts/reorder", entry_id=loser.id, place=night.model.place_of(loser))


@slip("undo")
def penalty_for_the_wrong_player(night, slip):
    slip.frozen = [entry] = night.free[:1]
    answer = night.do("penalties", entry_id=entry.id, kind="chips", amount=500, reason="Slow play")
    yield
    night.undo(answer)


@slip("no-show", "unregister")
def withdrawal_of_a_player_who_came(night, slip):
    unproven = [entry for entry in night.free if not entry.has_played]
    if not unproven or (night.name == "mystery" and not night.is_open):
        return
    slip.frozen, slip.changes_the_pool = unproven[:1], True
    overrule = {"overrule": True, "reason": "Not here"}
    answer = night.do(f"entries/{slip.by}", entry_id=unproven[0].id, **overrule)
    yield
    night.undo(answer)


@slip("undo", "unregister", "penalty-and-unregister")
def entry_for_nobody(night, slip):
    if night.flight == 2 or (night.name == "mystery" and not night.is_open):
        return
    overrule, slip.changes_the_pool = {"overrule": True, "reason": "A mistake"}, True
    answer = night.do("entries", name=next(night.names), **overrule)
    if slip.by == "penalty-and-unregister":
        night.do("penalties", entry_id=answer["id"], kind="chips", amount=700, reason="Absent")
    yield
    # An undo would close a table that the entry opened, so it is refused once others sit there.
    if slip.by == "undo" and " opened." not in answer["message"]:
        night.undo(answer)
    else:
        night.do("entries/unregister", entry_id=answer["id"], **overrule)


@slip("undo", "unregister-and-reinstate")
def surrender_by_the_wrong_player(night, slip):
    if not night.is_open:
        return
    slip.frozen = [entry] = night.free[:1]
    slip.outlasts_registration = False
    answer = night.do("entries/re-enter", entry_id=entry.id, surrendered=2500)
    yield
    if slip.by == "undo":
        night.undo(answer)
    else:
        night.do("entries/unregister", entry_id=answer["id"])
        night.do("busts/reinstate", entry_id=entry.id)


@slip("undo")
def rebuy_for_the_wrong_player(night, slip):
    if not night.is_open:
        return
    entry, winner, *_rest = night.free
    slip.frozen, slip.named, slip.changes_the_pool = [entry], [winner], True
    named = [winner.id] if not entry.count and night.rng.random() < 0.5 else []
    answer = night.do("rebuys", entry_id=entry.id, eliminated_by=named)
    yield
    night.undo(answer)


@slip("rebuys", "re-enter")
def bust_and_sale_in_the_wrong_name(night, slip):
    entry, winner, *_rest = night.free
    if not night.is_open or entry.count:
        return
    slip.frozen, slip.named, slip.outlasts_registration = [entry], [winner], False
    night.do("busts", entry_ids=[entry.id], eliminated_by=[winner.id])
    sale = night.do("rebuys" if slip.by == "rebuys" else "entries/re-enter", entry_id=entry.id)
    yield
    if slip.by == "rebuys":
        night.do("busts/reinstate", entry_id=entry.id, before_rebuy=entry.rebuys + 1)
        night.undo(sale)
    else:
        night.do("busts/reinstate", entry_id=entry.id, refund_re_entry=True)


@slip("undo", "say-out", "remove")
def reply_for_somebody_who_never_came(night, slip):
    if not night.is_open:
        return
    name, slip.outlasts_registration = f"Absent {night.flight}", False
    answer = night.do("replies", name=name, answer="in")
    yield
    if slip.by == "undo":
        night.undo(answer)
    elif slip.by == "say-out":
        night.do("replies", name=name, answer="out")
    else:
        night.do("sign-ups/remove", sign_up_id=answer["id"])
    assert night.game.items("sign-ups") == []


@slip("undo", "set-it-back")
def buy_in_changed_after_the_close(night, slip):
    if night.is_open:
        return
    answer = night.do("settings", buy_in_minor=25_000)
    yield
    if slip.by == "undo":
        night.undo(answer)
    else:
        night.do("settings", buy_in_minor=10_000)


@slip("undo", formats=("plain", "guarantee", "fixed"))
def payouts_changed(night, slip):
    answer = night.do("payouts", mode="percentages", percentages=[70, 30], reason="A mistake")
    slip.outlasts_registration = False
    yield
    night.undo(answer)


@slip("undo", when="deal", formats=("plain", "progressive", "mystery", "flights"))
def deal_with_the_shares_mixed_up(night, slip, amounts, left):
    answer = night.make_deal(dict(zip(amounts, reversed(amounts.values()), strict=True)), left)
    if not left:
        night.do("cage/pay", entry_id=next(iter(amounts)))
    yield
    night.undo(answer)
    night.make_deal(amounts, left)


@slip("undo", formats=("plain", "guarantee", "fixed"))
def first_prize_guaranteed_by_mistake(night, slip):
    answer = night.do("settings", guaranteed_prizes_minor=[500_000], reason="A mistake")
    slip.outlasts_registration = False
    yield
    night.undo(answer)


@slip("undo")
def time_bank_taken_from_the_wrong_player(night, slip):
    slip.frozen = [entry] = night.free[:1]
    night.do("settings", shot_clock="start", time_banks=3)
    answer = night.do("time-banks", entry_id=entry.id)
    yield
    night.undo(answer)
    assert night.do("time-banks", entry_id=entry.id)["time_banks"] == 2


@slip("undo", when="last", formats=("plain", "guarantee", "progressive"))
def money_withheld_from_the_wrong_player(night, slip, hand):
    night.bust(hand)
    threshold = night.do("settings", id_check_over_minor=100, withholding_percent=30)
    check = night.do("cage/identity", entry_id=hand.out[0].id)
    night.do("cage/pay", entry_id=hand.out[0].id)
    yield
    night.undo(check)
    night.undo(threshold)
