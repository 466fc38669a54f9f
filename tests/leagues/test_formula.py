from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.rules import next_night, scoring
from leagues.rules.arithmetic import FUNCTIONS
from leagues.rules.formula import BadFormula, Inputs, evaluate


def points(text, place=3, entries=20, buy_in=25, knockouts=2):
    return evaluate(text, Inputs(place, entries, 18, Decimal(buy_in), Decimal(knockouts)))


def test_the_square_root_formula_gives_68_15_and_1_in_a_field_of_60():
    text = "round(10 * sqrt(entries) / sqrt(place)) - 9"
    assert [points(text, place, 60) for place in (1, 10, 60)] == [68, 15, 1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("=ROUND(Entries / PLACE, 1)", "6.7"),
        ("field - players + buy-in + BuyIn + kos", "54"),
        ("1 + 2 * 3 ^ 2", "19"),
        ("-2 ^ 2 + 2 ** -1", "-3.5"),
        ("10 - 3 - 2", "5"),
        ("8 ÷ 2 × 3 − 1", "11"),
        ("50% * entries", "10"),
        ("round(2.5) + round(3.5) + round(-0.5)", "6"),
        ("round(2.675, 2)", "2.68"),
        ("round(10 * sqrt(18) / sqrt(32))", "8"),
        ("floor(sqrt(2) * sqrt(2)) + (1 / 3 * 3 = 1)", "3"),
        ("ceiling(21, 5) + int(-1.5) + roundup(0.1) + rounddown(1.9)", "25"),
        ("IF(place <> 3; 0; 1,5)", "1.5"),
        ("if(and(place <= 3, not(kos = 0)), 7) + if(or(0, 0), 9)", "7"),
        ("if(place = 3, 1, 1 / (place - 3))", "1"),
        ("log(1000) + log(8, 2) + ln(exp(1))", "7"),
        ("table(place, 10, 6, 3) + table(place, 10, 6)", "3"),
        ("max(1, min(place, 2), abs(-1)) + mod(-1, 3)", "4"),
        ("0.5 ^ 10000", "0"),
    ],
)
def test_a_formula_is_read_as_a_spreadsheet_user_means_it(text, expected):
    assert round(points(text), 10) == Decimal(expected)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "Write a formula"),
        ("10 * entrys", "character 6: “entrys” is not known. Did you mean entries?"),
        ("round(place", "character 6: this bracket is not closed"),
        ("place)", "character 6: this bracket was never opened"),
        ("10 place", "character 4: an operator such as * is missing before “place”"),
        ("place *", "character 8: the formula ends"),
        ("place * 1,5", "character 10: a comma"),
        ("sqrt", "needs brackets"),
        ("sqrt(1, 2)", "has 2 values, but takes at most 1"),
        ("1 < place < 5", "and(…, …)"),
        ("open('x')", "“open” is not known"),
        ("place.real", "character 6: “.” cannot be used"),
        ("'a' * 9", "character 1: a number or a name is needed"),
        ("(" * 40 + "1" + ")" * 40, "more than 30 deep"),
        ("-" * 900 + "1", "more than 30 deep"),
        ("1+" * 1000 + "1", "at most 2,000 characters"),
        ("9" * 20, "that number is over"),
        ("9 ^ 9 ^ 9", "character 3: “^” has an exponent over 100,000"),
        ("9 ^ 99999", "makes a number over"),
        ("exp(999999999)", "makes a number over"),
        ("10 ^ 10", "more than 1,000,000,000 points"),
        ("1 / (place - 3)", "character 3: “/” divides by zero"),
        ("log(place - 3)", "logarithm of zero"),
        ("sqrt(-place)", "root of a negative"),
        ("round(1, 999999)", "more than 10 digits"),
    ],
)
def test_a_fault_names_its_cause_and_position(text, said):
    with pytest.raises(BadFormula) as fault:
        points(text)
    assert said in str(fault.value)


def test_the_longest_formula_does_not_exhaust_the_stack():
    assert points("1+" * 499 + "1") == 500


TERMS = st.recursive(
    st.sampled_from(["0", "1", "-1", "0.5", "99999", "999999999999999", "0.1^90", "place"]),
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from("+-*/^<="), inner)
        | st.builds(
            lambda name, values: f"{name}({','.join(values)})",
            st.sampled_from(sorted(FUNCTIONS)),
            st.lists(inner, min_size=1, max_size=2),
        )
    ),
    max_leaves=6,
)


@settings(max_examples=60)
@given(TERMS | st.text("0.,;()+-^%=<if place\x00é", max_size=12))
def test_any_text_gives_points_or_a_fault(text):
    score = scoring.sample(text, 3, 20, Decimal(0), Decimal(0))
    assert abs(score.points) <= 10**9
    assert not (score.fault and score.points)


@pytest.mark.parametrize("preset", scoring.PRESETS.values(), ids=list(scoring.PRESETS))
def test_no_preset_fails_or_gives_more_for_a_worse_place(preset):
    given = [points(preset.formula, place, 30, buy_in=0) for place in range(1, 31)]
    assert given == sorted(given, reverse=True)
    assert given[0] > given[-1] >= 0
    assert scoring.weak_spots(preset.formula) == []


def test_a_formula_that_fails_for_a_free_event_is_warned_of():
    [warning] = scoring.weak_spots("100 / buy_in")
    assert "a free event" in warning


def test_names_count_on_but_leave_years_and_prices_alone():
    seasons = ["Season 9", "Spring 2026", "2026/27", "Winter"]
    assert [*map(next_night.next_season, seasons)] == [
        *("Season 10", "Spring 2027", "2027/28", "Winter 2")
    ]
    nights = ["Night #09", "Week 3 of 10", "2026 $20 Freezeout"]
    assert [next_night.next_night(name, 4) for name in nights] == [
        *("Night #10", "Week 4 of 10", "2026 $20 Freezeout 4")
    ]
    assert next_night.next_night("Night 12", 1, restart=True) == "Night 1"


def test_the_next_night_keeps_its_time_on_the_clock_when_summer_time_begins():
    london = ZoneInfo("Europe/London")
    last, now = datetime(2026, 3, 19, 19, 30, tzinfo=london), datetime(2026, 3, 28, tzinfo=london)
    assert next_night.next_start(last, now).isoformat() == "2026-04-02T19:30:00+01:00"


CLUB_FORMULA = """assign("Third", round(n/3))
assign ("avg", (totalBuyinsAmount + totalRebuysAmount) / buyins)
assign("points", 1)
assign("points", if(r <= third AND r > 1, 10 * log(AVG) + numberofHits, points))
assign("unused", 1 / 0)"""


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("round(10*sqrt(n)/sqrt(r))-9", "15"),
        ("let third = players / 3\nlet a = max(third,\n 2)\n-place + a", "3"),
        ("let place = place + 1\nlet never = 1 / 0\nplace", "4"),
        ("place = 1 or place = 3 and entries > 19", "1"),
        (CLUB_FORMULA, "31.96"),
        ('assign("place", 7) assign("points", place + r + position)', "26"),
    ],
)
def test_steps_and_the_tournament_director_s_words(text, points):
    sold = {"hits": Decimal(2), "buy_in_money": Decimal(300), "rebuy_money": Decimal(60)}
    inputs = Inputs(3, 20, 18, Decimal(20), Decimal(0), **sold)
    assert round(evaluate(text, inputs), 2) == Decimal(points)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("10 * log(n) / r", "its log is natural"),
        ("let a = 1", "add a line that gives the points"),
        ("let 3\nplace", "write a step like this"),
        ("let a = b\nlet b = 1\na", "“b” is not known"),
        ('assign("points", n + tablesUsed)', "“tablesUsed” is not known"),
    ],
)
def test_a_fault_in_a_step_is_named(text, fault):
    with pytest.raises(BadFormula, match=fault):
        evaluate(text, Inputs(3, 20, 18, Decimal(20), Decimal(0)))
