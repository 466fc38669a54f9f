"""An event that chose a section keeps its tables, whatever the section is then called."""

import pytest

from tests.tournaments.seating.helpers import plan


def rows(sections):
    return [{"numbers": numbers, "seats": 9, "section": name} for numbers, name in sections.items()]


@pytest.mark.parametrize(
    ("sections", "choice"),
    [
        ({"1-4": "Ruby", "5-8": "Blue"}, "Ruby, 8"),
        ({"1-2": "North", "3-4": "South", "5-8": "Blue"}, "1-4, 8"),
        ({"1-8": "Blue"}, "1-4, 8"),
        ({"1-4": "", "5-8": "Blue"}, "1-4, 8"),
        ({"1-4": "RED", "5-8": "Navy"}, "red;8"),
    ],
)
def test_the_choice_follows_the_tables(api, night, sections, choice):
    ballroom = plan(api, rows({"1-4": "Red", "5-8": "Blue"}))
    game = night(floor_plan_id=ballroom, use_tables="red;8")
    api.post(f"/floor-plans/{ballroom}", {"tables": rows(sections)})
    assert (game.get("settings")["use_tables"], game.state["free_seats"]) == (choice, 45)
