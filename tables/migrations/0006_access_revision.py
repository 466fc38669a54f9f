from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0005_sealed_decks"),
    ]

    operations = [
        migrations.AddField(
            model_name="occupant",
            name="access_revision",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
