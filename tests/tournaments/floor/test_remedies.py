import pytest

from tests.support.api import level, pause
from tests.support.tables import (
    Dealer,
    check_or_call,
    positions,
    stacks,
    to_act,
    to_next_deadline,
    work,
)
from tests.tournaments.floor.helpers import floor_of, rule


def history(game, hand=1):
    return game.get(f"tables/1/hands/{hand}")["history"]


@pytest.fixture
def four(scored):
    """Seats 1 and 2 have the blinds, and seat 3 is to act."""
    game, dealer = scored(5000, 5000, 5000, 5000)
    dealer.deal()
    return game, dealer


class TestScored:
    def test_a_held_table_waits_for_the_ruling(self, four):
        game, dealer = four
        game.do("tables/hold", table=1)
        assert dealer.act("fold", 409, seat=3)["detail"] == "The floor is holding this table."
        game.do("rulings", table=1, decision="Play on.")
        assert dealer.play("f")["held"] is False

    def test_the_history_has_what_was_taken_back_and_the_ruling(self, four):
        game, dealer = four
        dealer.play("300 900 f")
        names = {each["seat"]: each["name"] for each in dealer.state["seats"]}
        asked = {
            "question": "chips",
            "facts": {"big_blind": 100, "street": 0, "bets": [300], "chips": [1000]},
        }
        game.do("rulings", **rule(game, decision="", back_to=1, do="call", seat=4), **asked)
        assert dealer.act("back", 409)["detail"] == "Only the floor can go back past a ruling."
        dealer.play("f f c 100 f")
        assert stacks(dealer.confirm()) == {1: 4950, 2: 4900, 3: 4700, 4: 5450}
        assert (
            f"  {names[3]} raises to 300\n  * Floor ruling, by TDA 2026 rule 46. Taken back: "
            f"{names[4]} raises to 900; {names[1]} folds. {names[4]} must call.\n"
            f"  {names[4]} calls 300\n"
        ) in history(game)

    @pytest.mark.parametrize(
        ("played", "turn", "price"), [("c", 1, 800), ("f", 1, 800), ("300", 4, 300)]
    )
    def test_an_action_out_of_turn_binds_unless_the_bet_changes(
        self, four, played, turn, price
    ):  # TDA illustration of rule 55-A-1, example 1
        game, dealer = four
        game.do("rulings", **rule(game, do="raise", seat=4, to=800))
        hand = dealer.play(played)["hand"]
        assert (hand["turn"], max(player["bet"] for player in hand["players"])) == (turn, price)
        assert dealer.act("back")["hand"]["turn"] == 3

    def test_a_fold_out_of_turn_binds_whatever_happens(self, four):
        game, dealer = four
        game.do("rulings", **rule(game, do="fold", seat=4))
        assert dealer.play("300")["hand"]["turn"] == 1

    def test_wrong_amounts_and_a_dead_hand_add_up(self, four):
        game, dealer = four
        game.do("rulings", **rule(game, do="let_stand", seat=3, to=150))
        game.do("rulings", **rule(game, do="forfeit", seat=4, to=100))
        game.do("rulings", **rule(game, do="kill", seat=2))
        dealer.play("f")
        assert stacks(dealer.confirm()) == {1: 4950, 2: 4900, 3: 5250, 4: 4900}

    def test_replacing_a_card_can_change_who_wins(self, scored):
        game, dealer = scored(1000, 1000)
        dealer.deal()
        dealer.play("1000 c")
        for do, more in [
            ("show", {"seat": 1, "cards": "AsAd"}),
            ("show", {"seat": 2, "cards": "KsKd"}),
        ]:
            dealer.act(do, **more)
        for street in ("2c7d8h", "Js", "Kh"):
            dealer.act("deal", cards=street)
        assert dealer.state["dealer"]["busts"] == [1]
        assert "appears twice" in game.refused(
            "rulings", 422, **rule(game, do="replace", card="Kh", new_card="As")
        )
        assert "not been entered" in game.refused(
            "rulings", **rule(game, do="replace", card="Qh", new_card="3s")
        )
        game.do("rulings", **rule(game, do="replace", card="kh", new_card="3s"))
        assert dealer.state["dealer"]["busts"] == [2]
        assert dealer.state["rulings"] == ["Floor ruling. Kh is replaced by 3s."]

    def test_a_redeal_keeps_the_stakes_and_may_move_the_button(self, four, time):  # rule 37-C
        game, dealer = four
        time.shift(601)
        game.do("rulings", **rule(game, do="redeal", button=1))
        again = dealer.deal()
        assert (positions(again)["BTN"], again["hand"]["big_blind"]) == (1, 100)
        dealer.play("f f f")
        assert dealer.deal()["hand"]["big_blind"] == 200

    def test_a_remedy_for_a_hand_that_has_moved_on_records_nothing(self, four):
        game, dealer = four
        stale = rule(game, do="call", seat=3)
        dealer.play("f")
        assert "has moved on" in game.refused("rulings", **stale)
        assert "no such moment" in game.refused("rulings", **rule(game, back_to=1))
        assert "minimum raise" in game.refused("rulings", **rule(game, do="raise", seat=1, to=120))
        assert game.items("rulings") == []


class TestCorrectingAnAward:
    @pytest.fixture
    def misread(self, scored):
        """Seat 3 was given an all-in pot of 2,050 that was seat 2's."""
        game, dealer = scored(5000, 1000, 3000, levels=[level(100), pause(), level(200)])
        dealer.deal()
        dealer.play("1000 f c")
        dealer.act("award", seats=[3])
        return (
            game,
            dealer,
            {"hand_number": 1, "do": "correct", "seat": 3, "to_seat": 2, "chips": 2050},
        )

    def test_before_the_dealer_confirms(self, misread):
        game, dealer, remedy = misread
        game.do("rulings", **rule(game, **remedy))
        assert stacks(dealer.confirm()) == {1: 4950, 2: 2050, 3: 2000}

    def test_afterwards_the_player_who_was_out_comes_back(self, misread):
        game, dealer, remedy = misread
        dealer.confirm()
        assert game.state["players_left"] == 2
        floor_of(game).do("rulings", **rule(game, **remedy))
        assert (stacks(dealer.state), game.places) == ({1: 4950, 2: 2050, 3: 2000}, {})
        assert "The award is corrected" in history(game)
        assert "knocked out" not in history(game)

    def test_whoever_it_puts_out_went_out_before_any_later_bust(self, running, time):
        game = running(6, seats_per_table=3)
        dealer, (_first, wronged, lucky), later = (
            Dealer(game).start(5000, 1000, 1000),
            game.at(1),
            game.at(2)[0],
        )
        dealer.deal()
        dealer.play("1000 f c")
        dealer.act("award", seats=[3])
        dealer.confirm()
        time.shift(10)
        game.bust(later)
        assert game.places == {wronged: 6, later: 5}
        game.do("rulings", **rule(game, do="correct", seat=3, to_seat=2, chips=2050))
        assert game.places == {lucky: 6, later: 5}

    def test_the_same_correction_from_two_phones_is_made_once(self, misread):
        game, dealer, remedy = misread
        dealer.confirm()
        game.do("rulings", **rule(game, **remedy | {"chips": 500}))
        assert "just been done" in game.refused("rulings", **rule(game, **remedy | {"chips": 500}))

    def test_a_fouled_deck_voids_a_hand_that_was_confirmed(self, misread):  # rule 37-E
        game, dealer, _remedy = misread
        dealer.confirm()
        game.do("rulings", **rule(game, do="redeal"))
        again = dealer.deal()
        assert (stacks(again), positions(again)["BTN"]) == ({1: 5000, 2: 1000, 3: 3000}, 3)

    def test_even_the_last_hand_of_the_tournament(self, scored):
        game, dealer = scored(1000, 1000)
        first, second = game.at(1)
        game.do("registration/close")
        dealer.deal()
        dealer.play("1000 c")
        dealer.act("award", seats=[1])
        dealer.confirm()
        assert game.places == {first: 1, second: 2}
        game.do("rulings", **rule(game, do="correct", seat=1, to_seat=2, chips=2000))
        assert (game.places, game.state["status"]) == ({first: 2, second: 1}, "finished")

    def test_a_miscount_until_substantial_action_in_the_next_hand(self, scored):  # rule 24
        game, dealer = scored(5000, 5000, 5000)
        floor = floor_of(game)
        dealer.deal()
        dealer.play("c c c" + " c" * 9)
        dealer.act("award", seats=[1])
        dealer.deal()
        dealer.play("c")
        remedy = {"hand_number": 1, "do": "correct", "seat": 1, "to_seat": 2, "chips": 100}
        assert "until the next hand begins" in floor.refused("rulings", **rule(game, **remedy))
        floor.do("rulings", **rule(game, **remedy, challenge="count"))
        assert {p["seat"]: p["stack"] + p["bet"] for p in dealer.hand["players"]} == {
            1: 5100,
            2: 5000,
            3: 4900,
        }
        dealer.play("f")
        assert "too late" in floor.refused("rulings", **rule(game, **remedy, challenge="count"))

    def test_for_a_minute_into_a_break(self, misread, time):
        game, _dealer, remedy = misread
        game.do("clock/jump", position=1)
        time.shift(61)
        assert "for 60 seconds" in game.refused("rulings", **rule(game, **remedy))
        time.shift(300)
        assert "for 60 seconds" in game.refused("rulings", **rule(game, **remedy))
        game.do("rulings", **rule(game, **remedy), overrule=True, reason="It is on camera")


class TestDealt:
    @staticmethod
    def call(game, phones, times):
        for _ in range(times):
            table = game.get("tables/1")
            to_act(phones, table).act(**check_or_call(table["hand"]))
        return game.get("tables/1")

    def test_a_hold_stops_the_timer_and_the_turn_then_starts_afresh(self, dealt, time):
        game, phones = dealt()
        player = to_act(phones, game.get("tables/1"))
        game.do("tables/hold", table=1)
        time.shift(300)
        work()
        assert player.act("call", 409)["detail"] == "The floor is holding this table."
        game.do("tables/hold", table=1, held=False)
        table = game.get("tables/1")
        assert (table["action_number"], table["deadline_ms"] - table["server_time_ms"]) == (
            0,
            60_000,
        )

    def test_it_goes_back_as_far_as_the_last_card_and_no_further(self, dealt):
        game, phones = dealt()
        flop = self.call(game, phones, 4)["hand"]["boards"]
        assert [
            each["back_to"] for each in game.get("tables/1/facts?question=chips")["moments"]
        ] == [3]
        for remedy in ({"back_to": 2}, {"do": "redeal"}):
            assert "past a card that was seen" in game.refused("rulings", **rule(game, **remedy))
        replacing = rule(
            game, do="replace", card=flop[0][0], new_card="2c" if flop[0][0] != "2c" else "3c"
        )
        assert "none of its cards" in game.refused("rulings", **replacing)
        game.do("rulings", **rule(game, back_to=3))
        assert self.call(game, phones, 1)["hand"]["boards"] == flop

    def test_a_redeal_before_the_flop_has_a_new_deck(self, dealt, time):
        game, phones = dealt()
        before, button = [phone.state["hole"] for phone in phones], game.get("tables/1")["button"]
        self.call(game, phones, 1)
        game.do("rulings", **rule(game, do="redeal"))
        to_next_deadline(time)
        table = game.get("tables/1")
        assert (table["hand_number"], table["button"], set(stacks(table).values())) == (
            2,
            button,
            {10_000},
        )
        assert [phone.state["hole"] for phone in phones] != before
