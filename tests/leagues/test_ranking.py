from decimal import Decimal

import pytest

from leagues.rules import ranking
from leagues.rules.results import Outcome, Result
from leagues.rules.scoring import Scoring


def standings(*nights, awards=(), weights=(), **rules):
    """Each night is a string of players' letters, the winner first."""
    outcomes = [
        Outcome(len(order), results={p: Result(n) for n, p in enumerate(order, 1)})
        if isinstance(order, str)
        else order
        for order in nights
    ]
    weighted = zip(outcomes, map(Decimal, weights or [1] * len(nights)), strict=True)
    scoring = Scoring(**{"formula": "entries - place + 1"} | rules)
    return {line.player: line for line in ranking.standings(scoring, list(weighted), awards)}


def ranks(lines):
    return " ".join(f"{'=' * line.shared}{line.rank}{name}" for name, line in lines.items())


def test_only_the_best_results_count_and_of_two_equal_ones_the_later_is_dropped():
    line = standings("abc", "bac", "bca", "cab", best=2)["a"]
    assert (line.points, line.dropped, line.nights) == (5, {2, 3}, 4)
    assert [line.after(night).points for night in range(4)] == [3, 5, 5, 5]


def test_a_double_night_is_doubled_before_the_best_are_chosen():
    line = standings("abc", "bac", weights=[1, 2], best=1)["a"]
    assert (line.points, line.dropped) == (4, {0})


def test_bonuses_are_neither_dropped_nor_doubled():
    rules = {"night_bonus": 1, "win_bonus": 10, "regular_bonus": 100, "regular_nights": 3}
    penalty = ranking.Award("a", Decimal("-0.5"))
    lines = standings("ab", "ba", "ac", weights=[2, 1, 1], best=1, awards=[penalty], **rules)
    assert (lines["a"].bonus, lines["a"].points) == (122.5, 126.5)
    assert lines["b"].bonus == 12


@pytest.mark.parametrize(("rule", "each"), [("share", "7.33"), ("best", "10")])
def test_a_tie_for_a_place_shares_its_points_or_takes_the_best(rule, each):
    night = Outcome(4, results={name: Result(1, sharing=3) for name in "abc"})
    lines = standings(night, formula="table(place, 10, 7, 5)", tied_places=rule)
    assert {line.points for line in lines.values()} == {Decimal(each)}


def test_players_whom_nothing_parts_share_a_rank_and_the_next_is_skipped():
    assert ranks(standings("abcd", "acbd")) == "1a =2b =2c 4d"
    assert ranks(standings("abc", "cba", tie_breaks=[])) == "=1a =1b =1c"


def test_the_tie_break_that_parted_two_players_is_named():
    lines = standings("abc", "cba", tie_breaks=["finishes", "latest"])
    assert ranks(lines) == "1c 2a 3b"
    assert [line.tie_break for line in lines.values()] == ["latest", "finishes", None]


def test_knockouts_or_nights_played_can_part_a_tie():
    first = Outcome(2, results={"a": Result(2), "b": Result(1, knockouts=Decimal(1))})
    assert ranks(standings(first, "a", tie_breaks=["knockouts"])) == "1b 2a"
    assert ranks(standings(first, "a", tie_breaks=["nights"])) == "1a 2b"


def test_last_weeks_ranks_leave_out_those_who_had_not_begun():
    lines = standings("ab", "cba")
    assert ranking.ranks_after(list(lines.values()), 0) == {"a": 1, "b": 2}
