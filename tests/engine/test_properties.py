import json
import re
import tomllib
from collections import Counter
from dataclasses import asdict
from functools import cache
from random import Random

import pytest

from engine import betting, history
from engine.actions import Call, Check, DealBoard, Fold, Kill, RaiseTo
from engine.cards import DECK
from engine.hand import act
from engine.phh import writing
from engine.phh.files import Record
from engine.phh.replay import replay
from engine.refusal import Refused
from engine.stakes import Betting
from engine.state import Did, Phase
from engine.visibility import open_view, prospects, public_view, seat_view, staff_view
from tests.engine.random_hands import random_hand

pytestmark = pytest.mark.parametrize("game", Betting)


@cache
def hands(game):
    return [random_hand(seed, game, with_deck=seed % 4) for seed in range(600)]


def accepts(hand, action):
    try:
        act(hand, action)
    except Refused as refusal:
        assert re.fullmatch(r"[A-Z][^{}]+\.", str(refusal))  # noqa: PT017
        return False
    return True


def test_the_random_hands_do_everything_that_can_be_done(game):
    done = Counter(step.did for states in hands(game) for step in states[-1].log)
    assert set(Did) - set(done) == (set() if game is Betting.FIXED_LIMIT else {Did.COMPLETE})
    assert any(len(states[-1].result.payouts) >= 4 for states in hands(game))


def test_every_hand_ends_and_chips_are_conserved_throughout(game):
    for states in hands(game):
        assert states[-1].phase is Phase.OVER
        for hand in states:
            view = public_view(hand)
            assert sum(hand.stacks.values()) + hand.pot == sum(hand.setup.stacks)
            assert min(hand.stacks.values()) >= 0
            assert (
                sum(pot.chips for pot in view.pots) + sum(p.bet for p in view.players) == view.pot
            )


def test_nobody_wins_more_from_an_opponent_than_they_could_have_lost(game):
    for *_, hand in hands(game):
        did = {step.did for step in hand.log}
        if Did.CORRECT not in did:
            for seat, stack in hand.stacks.items():
                risked = hand.cover[seat] if Did.KILL in did else hand.staked[seat]
                most = sum(min(risked, staked) for staked in hand.staked) + hand.dead_money
                may_win = seat in hand.live or Did.KILL in did
                assert stack - hand.behind(seat) <= (most if may_win else 0)


def test_chips_are_conserved_whichever_hands_are_killed(game):
    rng, side_pots_of_dead_hands = Random(1), 0
    for states in hands(game):
        hand = rng.choice(states)
        while hand.phase in (Phase.BETTING, Phase.DEALING):
            hand = act(hand, Kill(max(hand.live, key=lambda s: hand.cover[s] * rng.uniform(1, 2))))
        if hand.result and hand.log[-1].did is not Did.CORRECT:
            assert sum(hand.stacks.values()) == sum(hand.setup.stacks)
            for seat, stack in hand.stacks.items():
                most = sum(min(hand.cover[seat], staked) for staked in hand.staked)
                assert stack - hand.behind(seat) <= most + hand.dead_money
            side_pots_of_dead_hands += any(
                payout.winners[0] not in hand.live for payout in hand.result.payouts
            )
    assert side_pots_of_dead_hands > 10


def test_a_history_that_hides_shown_cards_pays_every_chip_or_says_why_not(game):
    rng, endings = Random(1), Counter()
    for *_, hand in hands(game):
        if hand.hidden.stub is None or not hand.shown:
            continue
        fields = writing.fields_of(public_view(hand))
        del fields["finishing_stacks"]
        for player in (f"p{n}" for n in range(1, 11) if rng.random() < 0.5):
            secret = rf"^(d dh {player}|{player} sm) \w+$"
            fields["actions"] = [re.sub(secret, r"\1 ????", each) for each in fields["actions"]]
        line = replay(Record("1", fields)).as_json()
        endings["error" in line] += 1
        if "error" in line:
            assert "do not decide the showdown" in line["error"]
        else:
            assert sum(line["stacks"]) == sum(hand.setup.stacks)
    assert min(endings[True], endings[False]) > 20


def test_exactly_those_with_no_chips_are_reported_out(game):
    for *_, hand in hands(game):
        out = {seat for seat, stack in hand.stacks.items() if not stack}
        assert {bust.seat for bust in hand.result.busts} == out
        assert all(bust.by and not out & set(bust.by) for bust in hand.result.busts)


def test_every_offered_action_is_accepted_and_every_other_refused(game):
    for states in hands(game)[:150]:
        for hand in states:
            options = betting.options(hand)
            assert accepts(hand, DealBoard()) == (hand.phase is Phase.DEALING)
            for seat in {hand.turn or 11, *hand.seats[:2]}:
                turn = seat == hand.turn
                assert accepts(hand, Fold(seat)) == accepts(hand, Call(seat)) == turn
                assert accepts(hand, Check(seat)) == (turn and not options.call)
                least, most = (turn and options.raise_to) or (1, 0)
                price = hand.round.price
                tries = {least - 1, least, (least + most) // 2, most, most + 1, price, 2 * price}
                if turn:
                    tries |= {-1, 0, price + 1, hand.bet(seat) + hand.behind(seat)}
                    assert act(hand, Call(seat)).log[len(hand.log)].chips == options.call
                for to in tries if turn else [2 * price]:
                    assert accepts(hand, RaiseTo(seat, to)) == (least <= to <= most)


def cards_in(*things):
    return set(re.findall("[2-9TJQKA][cdhs]", " ".join(map(str, things)))) & set(DECK)


def test_no_view_or_history_holds_a_card_that_its_viewer_may_not_see(game):
    for states in hands(game)[:100]:
        for hand in states[::3] + states[-1:]:
            seat = hand.seats[0]
            public = cards_in(hand.boards, *map(hand.hole, hand.shown))
            for view, allowed in [
                (public_view(hand), public),
                (staff_view(hand), public),
                (seat_view(hand, seat), public | cards_in(hand.hole(seat))),
            ]:
                assert cards_in(json.dumps(asdict(view))) == allowed
                assert cards_in(writing.fields_of(view)["actions"]) == allowed
            text = history.text(seat_view(hand, seat))
            assert cards_in(re.findall(r"\[.*]", text)) == allowed
            assert cards_in(re.findall("'..'", repr(hand))) == cards_in(hand.boards)


def test_a_hand_is_turned_up_only_by_its_player_or_an_all_in(game):
    for states in hands(game):
        for hand in states:
            if hand.turn:
                assert not hand.shown
                assert not prospects(public_view(hand))


def test_the_hand_itself_cannot_be_serialised(game):
    with pytest.raises(TypeError):
        json.dumps(hands(game)[1][0])


@pytest.mark.parametrize("view_of", [open_view, public_view])
def test_phh_round_trips(game, view_of):
    for *_, hand in hands(game):
        written = writing.fields_of(view_of(hand))
        read = replay(Record("1", tomllib.loads(writing.dumps(written))))
        assert read.error == ""
        assert writing.fields_of(view_of(read.hand)) | {"seats": written["seats"]} == written


def test_an_unfinished_hand_comes_back_with_the_same_decision(game):
    for states in hands(game)[:200]:
        for hand in states[::2]:
            if hand.turn:
                read = replay(Record("1", writing.fields_of(public_view(hand)))).hand
                assert betting.options(read) == betting.options(hand)
                assert read.turn == hand.seats.index(hand.turn) + 1
