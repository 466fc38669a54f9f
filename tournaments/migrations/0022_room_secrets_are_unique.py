from django.db import migrations, models

from accounts.models import new_secret


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0021_a_secret_for_each_room")]

    operations = [
        migrations.AlterField(
            "tournament",
            "room_secret",
            models.CharField(default=new_secret, max_length=40, unique=True),
        )
    ]
