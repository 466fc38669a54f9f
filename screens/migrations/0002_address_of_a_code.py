from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("screens", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="code",
            name="address",
            field=models.CharField(blank=True, max_length=45),
        ),
    ]
