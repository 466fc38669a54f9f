import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.api import level, pause
from tournaments.rules import colours, legend, structure
from tournaments.rules.colours import contrast, distance

COLOURS = st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}")
LEVELS = structure.from_json(
    [
        level(50),
        level(100),
        pause(colour_up=[25]),
        level(200, colour_up=[100]),
        pause(),
        level(1000),
    ]
)


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#777777", "#ffffff") == pytest.approx(4.48, abs=0.005)


@given(COLOURS, COLOURS)
@example("#767676", "#767676")
@example("#ff0000", "#000000")
@example("#1b4a72", "#1b4a72")
@example("#6d1f1a", "#ffffff")
def test_any_two_colours_stay_readable_and_every_state_looks_different(ground, accent):
    made = colours.palette(ground, accent)
    assert made.ground == ground
    for text in (made.text, made.dim, made.accent):
        assert min(contrast(text, made.ground), contrast(text, made.edge)) >= 4.5
    assert contrast(made.on_accent, made.accent) >= 4.5
    assert contrast(made.on_state_accent, made.state_accent) >= 4.5
    states = (made.break_ground, made.hand_for_hand_ground)
    for under in (*states, made.break_edge, made.hand_for_hand_edge, colours.PAUSED_GROUND):
        assert contrast(made.state_accent, under) >= 4.5
    assert min(distance(*states), *(distance(ground, each) for each in states)) >= 35


def test_an_accent_that_can_be_read_is_left_as_it_was_picked():
    assert colours.palette(colours.FELT, colours.GOLD).accent == colours.GOLD


def test_the_legend_marks_a_chip_before_and_during_its_break_and_then_drops_it():
    chips = legend.customary([25, 100, 500])

    def at(position):
        shown = legend.legend(chips, [25, 100, 500], LEVELS, position)
        return " ".join(f"{chip.value}{'!' * chip.going}" for chip in shown)

    assert list(map(at, range(6))) == [
        *("25 100 500", "25! 100 500", "25! 100 500"),
        *("100! 500", "100! 500", "500"),
    ]


def test_an_event_needs_a_venues_small_chips_only_if_it_bets_or_races_them():
    assert legend.needed([1, 5, 25, 100, 500], LEVELS) == [25, 100, 500]
    assert legend.needed([5, 25, 100, 500], LEVELS[1:]) == [25, 100, 500]
    assert legend.needed([100, 500], LEVELS) == [100, 500]


def test_the_smallest_chip_is_one_of_the_events_own():
    levels = structure.from_json([level(100), pause(colour_up=[50]), level(500)])
    own = [10, 50, 250, 1000]
    assert [structure.smallest_chip(levels, row, own) for row in range(3)] == [50, 50, 250]


def test_a_first_guess_gives_twelve_chips_twelve_colours():
    assert len({chip.colour for chip in legend.customary(range(1, 13))}) == 12
