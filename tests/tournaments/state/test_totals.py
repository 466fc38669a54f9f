from importlib import import_module

from django.apps import apps

from tournaments.models import Tournament
from tournaments.state import totals


def test_the_sums_follow_sales_and_undos_and_the_migration_finds_the_same(night):
    game = night(4, fee_minor=1000, max_rebuys=2)
    game.undo(game.enter("Late Comer", method="card"))
    game.do("rebuys", entry_id=game.ids[0])
    kept = Tournament.objects.get()
    assert +totals.account_balances(kept) == {"pool": 50_000, "fees": 4000}
    assert totals.chips_by_kind(kept) == {"buy_in": 40_000, "rebuy": 10_000}

    Tournament.objects.update(money_moved=[], chips_moved=[])
    assert not totals.match_ledgers(Tournament.objects.get())
    import_module("tournaments.migrations.0014_running_totals").sum_the_ledgers(apps, None)
    found = Tournament.objects.get()
    assert (found.money_moved, found.chips_moved) == (kept.money_moved, kept.chips_moved)
