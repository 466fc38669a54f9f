import random
import subprocess
import sys
from collections import defaultdict
from decimal import Decimal
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.refusal import Invalid
from tournaments.rules.icm import values


def by_recursion(stacks, prizes):
    """The model's definition, over every set of players who could hold the places above."""
    chances, worth = {frozenset(range(len(stacks))): Decimal(1)}, [0] * len(stacks)
    for prize in prizes:
        following = defaultdict(Decimal)
        for left, chance in chances.items():
            per_chip = chance / sum(stacks[player] for player in left)
            for player in left:
                worth[player] += per_chip * stacks[player] * prize
                following[left - {player}] += per_chip * stacks[player]
        chances = following
    return worth


def assert_exact(stacks, prizes):
    found = values(stacks, prizes)
    assert sum(found) == sum(prizes)
    assert all(abs(a - b) < 1 for a, b in zip(found, by_recursion(stacks, prizes), strict=True))


def test_the_leader_gets_less_than_first_prize():  # a chip chop gives 520
    assert values([8000, 1000, 1000], [50_000, 30_000, 20_000]) == [45_778, 27_111, 27_111]


@pytest.mark.parametrize("players", range(2, 15))
def test_it_matches_the_recursion_to_the_cent(players):
    chance = random.Random(players)
    stacks = [chance.randint(1, 10**6) for _ in range(players)]
    assert_exact(stacks, sorted((chance.randint(1, 10**9) for _ in stacks), reverse=True))


@given(st.data(), st.lists(st.integers(1, 9) | st.integers(1, 10**12), min_size=1, max_size=7))
def test_any_stacks_and_any_prizes_in_a_pool_of_up_to_10_to_the_14(data, stacks):
    prize = st.just(0) | st.integers(0, 10**14 // len(stacks))
    assert_exact(stacks, data.draw(st.lists(prize, max_size=len(stacks))))


def test_a_big_field_matches_the_recursion_for_two_sizes_of_stack():
    big, small, prizes = 40, 560, [10**11 // place for place in range(1, 501)]
    chances, to_big = {big: Decimal(1)}, 0
    for placed, prize in enumerate(prizes):
        following = defaultdict(Decimal)
        for left, chance in chances.items():
            share = Decimal(7 * left) / (7 * left + big + small - placed - left)
            to_big += chance * share * prize
            following[max(left - 1, 0)] += chance * share
            following[left] += chance * (1 - share)
        chances = following
    found = values([7] * big + [1] * small, prizes)
    assert all(abs(value - to_big / big) < 1 for value in found[:big])
    assert all(abs(value - (sum(prizes) - to_big) / small) < 1 for value in found[big:])


def test_winner_takes_all_is_worth_the_share_of_the_chips_among_2000():
    stacks = list(range(1, 2001))
    assert values(stacks, [sum(stacks) * 1000]) == [stack * 1000 for stack in stacks]


@given(
    st.lists(st.integers(0, 3) | st.integers(10**15, 10**15 + 3), min_size=2, max_size=30).filter(
        any
    ),
    st.lists(st.integers(0, 10**17), max_size=30),
)
def test_a_bigger_stack_never_gets_less_and_equal_stacks_get_the_same(stacks, prizes):
    prizes = sorted(prizes[: len(stacks)], reverse=True)
    found = values(stacks, prizes)
    assert sum(found) == sum(prizes)
    for (fewer, less), (more, greater) in pairwise(sorted(zip(stacks, found, strict=True))):
        assert less <= greater
        assert fewer < more or greater - less <= 1


def test_players_without_chips_tie_for_the_last_places():
    assert values([0, 300, 0, 100], [800, 400, 100]) == [50, 700, 50, 500]


@pytest.mark.parametrize(
    ("stacks", "prizes", "message"),
    [
        ([], [], "at least one stack"),
        ([1], [2, 1], r"more prizes \(2\) than stacks \(1\)"),
        ([1, -1], [1], "stack cannot be negative"),
        ([1, 1], [-1], "prize cannot be negative"),
        ([0, 0], [1], "must have chips"),
        ([1] * 2001, [1], "at most 2,000 stacks"),
        ([10**400, 1], [1], "stack can be at most"),
    ],
)
def test_what_cannot_be_valued_is_refused(stacks, prizes, message):
    with pytest.raises(Invalid, match=message):
        values(stacks, prizes)


def test_numpy_is_not_imported_until_it_is_needed():
    script = "import sys, tournaments.rules.icm; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[3])
