from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0017_busts_from_the_log")]

    operations = [migrations.DeleteModel(name="Knockout")]
