from typing import Any

from django.db import migrations

from accounts.models import new_secret


def give_secrets(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    for pk in list(tournaments.values_list("pk", flat=True)):
        tournaments.filter(pk=pk).update(room_secret=new_secret())


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0020_room_secret_and_picks")]

    operations = [migrations.RunPython(give_secrets, migrations.RunPython.noop)]
