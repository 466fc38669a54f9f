from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="indexable",
            field=models.BooleanField(default=False),
        ),
    ]
