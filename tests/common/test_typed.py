import pytest

from common import typed


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("25,100,500,1,000", [25, 100, 500, 1000]),
        ("25, 100, 500,", [25, 100, 500]),
        ("500 2,500 10,000", [500, 2500, 10_000]),
        ("12,500 / 25k", [12_500, 25_000]),
        ("5,000 1,000 500", [5000, 1000, 500]),
        ("100,500,2,500", [100, 500, 2500]),
        ("2,500,000", [2_500_000]),
    ],
)
def test_a_list_of_chips_keeps_each_amount_whole(text, chips):
    assert typed.several_chips(text) == chips
