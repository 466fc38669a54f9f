from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0022_room_secrets_are_unique"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="access_revision",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="signup",
            name="access_revision",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="access_revision",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
