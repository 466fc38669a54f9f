from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0002_indexable"),
    ]

    operations = [
        migrations.AddField(
            model_name="night",
            name="sheet_digest",
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
