"""A night with a slip and its correction ends exactly as the night without the slip."""

import os
from copy import copy
from random import Random

import pytest

from tables import time_and_random
from tests.support import slow_except
from tests.tournaments.corrections.evening import Evening
from tests.tournaments.corrections.slips import PLANS, Slip

SEEDS = int(os.environ.get("CORRECTION_SEEDS", max(48, len(PLANS))))  # set it for a longer hunt


@pytest.mark.parametrize(
    "seed",
    slow_except(range(SEEDS), 0, 40),
    ids=lambda n: f"{n}-{PLANS[n % len(PLANS)]}",
)
def test_a_corrected_night_ends_as_the_true_one(api, time, seed):
    rng, plan, unchecked = Random(seed), PLANS[seed % len(PLANS)], copy(api)
    unchecked.check = lambda slug: None  # it is checked after the correction, and at the finish
    with time_and_random.using(time_and_random.Sources(rng=Random(seed))):
        for _night in range(20):  # until one gives the slip its chance
            slip = Slip(plan, rng)
            Evening(unchecked, rng, rng.choice(plan.formats), slip).play()
            if slip.was_corrected:
                return
    pytest.fail("no night suited the slip")
