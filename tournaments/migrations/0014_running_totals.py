from typing import Any

from django.db import migrations, models
from django.db.models import Sum


def sum_the_ledgers(apps: Any, schema_editor: Any) -> None:
    for tournament in apps.get_model("tournaments", "Tournament").objects.only("pk"):
        money = tournament.ledger.values_list("kind", "source", "target", "method", "cashier")
        chips = tournament.chip_ledger.values_list("flight_id", "kind")
        tournament.money_moved = sorted(map(list, money.annotate(Sum("amount_minor")).order_by()))
        tournament.chips_moved = sorted(map(list, chips.annotate(Sum("amount")).order_by()))
        tournament.save(update_fields=["money_moved", "chips_moved"])


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0013_keys_of_member_numbers"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="entry",
            name="tournaments_tournam_f5f113_idx",
        ),
        migrations.AddField(
            model_name="tournament",
            name="chips_moved",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="money_moved",
            field=models.JSONField(default=list),
        ),
        migrations.AddIndex(
            model_name="chiprow",
            index=models.Index(
                fields=["tournament", "kind"], name="tournaments_tournam_c51f51_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["tournament", "bust_order", "void"], name="tournaments_tournam_84a6d1_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="ledgerrow",
            index=models.Index(
                fields=["tournament", "kind"], name="tournaments_tournam_ef9feb_idx"
            ),
        ),
        migrations.RunPython(sum_the_ledgers, migrations.RunPython.noop),
    ]
