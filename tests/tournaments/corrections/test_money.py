import pytest

from tests.support.api import Api


def prizes(game):
    return game.get("payouts")["prizes_minor"]


def test_published_prizes_come_back_when_a_no_show_is_undone(night):
    game = night(3, guarantee_minor=100_000)
    game.do("payouts", mode="percentages", percentages=[50, 30, 20])
    game.do("registration/close")
    game.do("payouts/publish")
    no_show = game.do("entries/no-show", entry_id=game.ids[0])
    assert prizes(game) == [62_500, 37_500]
    game.undo(no_show)
    assert prizes(game) == [50_000, 30_000, 20_000]


def test_prizes_published_early_come_back_when_a_change_of_plan_is_undone(night):
    game = night(4, guarantee_minor=500_000)
    game.do("payouts/publish", overrule=True, reason="For the poster")
    published = prizes(game)
    game.do("head-count/entries", count=30)
    changed = game.do("payouts", mode="percentages", percentages=[90, 10], reason="Asked for")
    game.do("head-count/entries", count=2)
    assert prizes(game) == [450_000, 50_000]
    game.undo(changed)
    assert prizes(game) == published


@pytest.mark.parametrize("closed", [False, True])
def test_a_new_buy_in_leaves_the_prizes_alone_until_it_is_sold(night, closed):
    game = night(30, draw=False)
    game.do("payouts", mode="automatic", bubble_refund=True)
    if closed:
        game.do("registration/close")
    before = prizes(game)
    game.do("settings", buy_in_minor=15_000)
    assert (prizes(game), before[-1]) == (before, 10_000)
    sold = game.enter("Una Voss", overrule=True, reason="Late")
    assert prizes(game)[-1] == 15_000
    game.undo(sold)
    assert prizes(game) == before


class TestTheBubbleOfASatellite:
    @pytest.fixture
    def game(self, night):
        """Two seats of $140 and $20 over. Bo was busted in Ann's place, and Ann has a ticket."""
        self.target = night(name="Main", buy_in_minor=14_000)
        game = night(3, draw=False, seat_minor=14_000, target=self.target.slug)
        game.do("clock/start")
        game.do("registration/close")
        self.ann, self.bo, _cy = game.ids
        game.bust(self.bo)
        self.paid = game.do("cage/pay", entry_id=self.ann)
        return game

    def owed(self, game):
        accounts = {each["entry_id"]: each for each in game.items("cage/accounts")}
        return [accounts[pk]["balance_minor"] for pk in (self.ann, self.bo)]

    def test_the_ticket_goes_with_the_seat_and_comes_back_with_it(self, game, api):
        corrected = game.do("busts/reorder", entry_id=self.ann, place=3)
        assert (self.owed(game), api.get("/tickets")["items"]) == ([2000, 14_000], [])
        assert "no longer valid" in self.target.refused("entries", ticket=self.paid["ticket"])
        game.undo(corrected)
        assert self.owed(game) == [0, 2000]
        self.target.enter(ticket=self.paid["ticket"])

    def test_undoing_a_withdrawn_ticket_s_payment_credits_it_only_once(self, game):
        game.do("busts/reinstate", entry_id=self.bo)
        game.bust(self.ann)
        game.undo(self.paid)
        assert self.owed(game) == [2000, 14_000]

    def test_a_ticket_that_has_been_spent_is_owed_for(self, game):
        entered = self.target.enter(ticket=self.paid["ticket"])
        game.do("busts/reorder", entry_id=self.ann, place=3)
        assert self.owed(game) == [-12_000, 14_000]
        self.target.do("entries/unregister", entry_id=entered["id"])
        game.do("cage/take", entry_id=self.ann)
        assert self.owed(game) == [0, 14_000]
        self.target.enter(ticket=self.paid["ticket"])

    def test_no_undo_at_the_target_spends_a_ticket_that_has_been_withdrawn(self, game):
        entered = self.target.enter(ticket=self.paid["ticket"])
        freed = self.target.do("entries/unregister", entry_id=entered["id"])
        game.do("busts/reorder", entry_id=self.ann, place=3)
        assert "taken back since" in self.target.cannot_undo(freed)


class TestUndoingTheSaleOfAnotherCashier:
    @pytest.fixture
    def game(self, night):
        game = night(1, draw=False, fee_minor=2000)
        self.cashier = game.by(Api.by_link("cashier"))
        self.sale = self.cashier.enter("Una Voss")
        return game

    def drawers(self, game):
        return {each["name"]: each["expected_minor"] for each in game.get("cage")["drawers"]}

    def test_the_money_comes_out_of_the_drawer_of_whoever_hands_it_back(self, game):
        assert game.undo(self.sale)["refund_minor"] == 12_000
        assert self.drawers(game) == {"Cashier": 12_000, "Director": 0}

    def test_a_sale_that_never_happened_comes_off_their_drawer(self, game):
        game.undo(self.sale, their_drawer=True)
        assert self.drawers(game) == {"Cashier": 0, "Director": 12_000}

    def test_a_closed_drawer_stays_closed(self, game):
        self.cashier.do("cage/count", counted_minor={"cash": 12_000})
        closed = self.cashier.do("cage/close")
        assert "has been closed" in game.cannot_undo(self.sale, their_drawer=True)
        game.undo(self.sale)
        assert self.drawers(game) == {"Cashier": 0, "Director": 0}
        game.undo(closed)
        assert self.drawers(game) == {"Cashier": 12_000, "Director": 0}
