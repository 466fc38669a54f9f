from tournaments.rules.places import Finish, Finishes, in_the_money, on_the_bubble


def test_the_first_out_finishes_last():
    assert Finishes([(9, 2), (4, 1)], entries=3, prizes=[70, 30]) == {
        1: Finish(3, None),
        2: Finish(2, 30),
    }


def test_a_tie_splits_its_prizes_to_the_cent():
    found = Finishes([(1, 7), (1, 8), (1, 9)], entries=4, prizes=[500, 300, 200])
    assert [found[pk] for pk in (7, 8, 9)] == [
        Finish(2, 167, True),
        Finish(2, 167, True),
        Finish(2, 166, True),
    ]


def test_64_left_with_63_paid_is_still_the_bubble():
    assert (on_the_bubble(64, 63), in_the_money(64, 63)) == (True, False)
    assert (on_the_bubble(63, 63), in_the_money(63, 63)) == (False, True)
