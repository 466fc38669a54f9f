from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0018_no_knockout_rows"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="indexable",
            field=models.BooleanField(default=False),
        ),
    ]
