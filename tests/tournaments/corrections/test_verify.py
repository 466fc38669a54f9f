"""`verify` finds a result that was patched wrongly, though every account still adds up."""

from unittest.mock import patch

import pytest

from tournaments import invariants
from tournaments.busts.commands import knockouts
from tournaments.log.runner import PIPELINE
from tournaments.models import Entry, Tournament
from tournaments.state.lookups import find


def faults(game):
    return " ".join(invariants.differences(find(game.slug)))


def test_a_tie_that_was_lost(unchecked_night):
    game = unchecked_night(4, seats_per_table=3)
    game.do("clock/start")
    game.do("hand-for-hand/start")
    game.bust(one := game.at(1)[0], game.at(2)[0])
    Entry.objects.filter(pk=one).update(bust_order=1)
    assert "but its records make that 2" in faults(game)


def test_a_bounty_that_did_not_follow_its_knockout(unchecked_night):
    game = unchecked_night(4, bounty_minor=10_000, bounty_kind="progressive")
    a, b, c, _d = game.ids
    game.bust(a)
    game.bust(b, eliminated_by=[c])
    steps = [step for step in PIPELINE.after if step is not knockouts.post_bounty_corrections]
    with patch.object(PIPELINE, "after", steps):
        game.do("busts/credit", entry_id=a, eliminated_by=[b])
    assert f"bounties won by entry {c} differ by +2500" in faults(game)
    game.do("busts/credit", entry_id=a, eliminated_by=[b])
    assert faults(game) == ""


@pytest.mark.parametrize("correction", ["busts/reinstate", "entries/unregister"])
def test_chips_that_were_left_out_of_play(unchecked_night, correction):
    game = unchecked_night(4)
    kind, player = "chips" if "unregister" in correction else "disqualification", game.ids[0]
    game.do("penalties", entry_id=player, kind=kind, amount=700, reason="Abuse")
    with patch.multiple(
        "tournaments.log.stacks",
        give_back=lambda *_: 0,
        cancel_changes=lambda *_: None,
        _check_ledger=lambda *_: None,
    ):
        game.do(correction, entry_id=player, overrule=True, reason="A mistake")
    assert "but the chip ledger has -700" in faults(game)


def test_published_prizes_that_were_reshaped(unchecked_night):
    game = unchecked_night(3)
    game.do("registration/close")
    game.do("payouts/publish")
    Tournament.objects.update(published_prizes=[15_000, 15_000])
    assert "were published and fit" in faults(game)


def test_a_head_count_or_a_feature_that_was_not_noted(unchecked_night):
    game = unchecked_night(3)
    game.do("calls", table=1)
    Tournament.objects.update(players_left=2, used=0)
    assert "players left of (3, 2), but there are (3, 3)" in faults(game)
    assert "not marked as using CALLS" in faults(game)
