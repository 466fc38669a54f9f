from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_guesses"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="access_revision",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
