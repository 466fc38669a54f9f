from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0019_indexable")]

    operations = [
        migrations.AddField(
            "tournament", "room_secret", models.CharField(max_length=40, null=True)
        ),
        migrations.AddField("entry", "picked_by", models.CharField(blank=True, max_length=64)),
    ]
