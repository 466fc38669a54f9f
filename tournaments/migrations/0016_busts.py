import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0015_counted_rebuys_and_reports"),
    ]

    operations = [
        migrations.AddField(
            model_name="ticket",
            name="withdrawn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="earlier_buy_in_minor",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Bust",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("order", models.PositiveIntegerField()),
                ("eliminated_by", models.JSONField(default=list)),
                ("table", models.PositiveIntegerField(null=True)),
                ("hand_number", models.PositiveIntegerField(null=True)),
                ("synced_hand", models.PositiveIntegerField(null=True)),
                ("all_tie", models.BooleanField(default=False)),
                ("paid_percent", models.PositiveSmallIntegerField()),
                ("unit_minor", models.PositiveBigIntegerField()),
                ("recorded_in", models.PositiveIntegerField()),
                ("back_in", models.PositiveIntegerField(null=True)),
                ("made_in", models.PositiveIntegerField()),
                ("ended_in", models.PositiveIntegerField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="busts",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "flight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="busts",
                        to="tournaments.flight",
                    ),
                ),
                (
                    "heir",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="busts",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="bust",
            index=models.Index(
                fields=["tournament", "order"], name="tournaments_tournam_16dc01_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="bust",
            index=models.Index(
                fields=["tournament", "synced_hand"], name="tournaments_tournam_8f5933_idx"
            ),
        ),
    ]
