import pytest

from engine.stakes import AnteKind, Betting
from tournaments.rules import structure
from tournaments.rules.presets import HOME, PRESETS
from tournaments.rules.structure import BadStructure, Level


def test_racing_off_a_chip_that_is_still_needed_names_the_level():
    levels = [Level(600, 100, 200, colour_up=(25,)), Level(600, 150, 300), Level(600, 200, 400)]
    assert structure.warnings(levels) == ["Level 2 (150 / 300) still needs the 25 chips."]


@pytest.mark.parametrize(
    ("case", "gone", "blinds", "warning"),
    [
        ([25, 50, 100], 25, (150, 300), None),
        ([10, 100, 250], 10, (350, 700), None),
        ([10, 100, 250], 10, (150, 300), "Level 2 (150 / 300) still needs the 10 chips."),
        ([], 50, (150, 300), "Level 2 (150 / 300) still needs the 50 chips."),
        ([10], 10, (150, 300), "Level 2 (150 / 300) still needs the 10 chips."),
        ([10, 100], 10, (125, 250), "Level 2 (125 / 250) cannot be paid with this event’s chips."),
        ([10], 25, (150, 300), "Level 1 colours up the 25 chips, which this event does not have."),
    ],
)
def test_blinds_are_judged_by_the_chips_that_the_event_has(case, gone, blinds, warning):
    levels = [Level(600, 100, 200, colour_up=(gone,)), Level(600, *blinds)]
    assert structure.warnings(levels, case) == ([warning] if warning else [])


def test_a_small_blind_that_falls_is_a_warning_too():
    assert structure.warnings([Level(600, 200, 300), Level(600, 100, 400)]) == [
        "Level 2: the small blind falls from 200 to 100."
    ]


def test_falling_blinds_are_a_warning_unless_the_game_changed():
    limit = Level(600, 200, 400, betting=Betting.FIXED_LIMIT)
    assert structure.warnings([limit, Level(600, 50, 100)]) == []
    assert structure.warnings([Level(600, 200, 400), Level(600, 50, 100)]) == [
        "Level 2: the big blind falls from 400 to 100."
    ]


@pytest.mark.parametrize(
    ("levels", "message"),
    [
        ([Level(600, is_break=True)], "at least one playing level"),
        ([Level(600, 50, 100), Level(600, 400, 200)], r"Level 2: the small blind \(400\) is above"),
        ([Level(600, 50, 100), Level(0, is_break=True)], "Break after level 1: the length"),
        ([Level(600, 50, 100, ends_registration=True)] * 2, "one row only"),
    ],
)
def test_an_unplayable_structure_names_the_row(levels, message):
    with pytest.raises(BadStructure, match=message):
        structure.check(levels)


def test_the_kind_of_an_ante_is_judged_from_its_size():
    row = {"small_blind": 100, "big_blind": 200, "seconds": 60}
    assert Level.from_json(row | {"ante": 25}).ante_kind is AnteKind.EVERY_PLAYER
    assert Level.from_json(row | {"ante": 200}).ante_kind is AnteKind.BIG_BLIND


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_presets_are_sound_and_survive_storage(preset):
    structure.check(preset.levels)
    assert structure.warnings(preset.levels) == []
    assert structure.from_json(structure.as_json(preset.levels)) == preset.levels


def test_the_smallest_chip_makes_every_blind_and_grows_with_each_colour_up():
    chips = [structure.smallest_chip(HOME, position) for position in (0, 4, 5, 10)]
    assert chips == [25, 25, 100, 500]
