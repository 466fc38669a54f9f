from typing import Any

from django.db import migrations


def fill_in(apps: Any, schema_editor: Any) -> None:
    """Until now only the desk could queue anybody, and a phone's sign-up was logged with no role."""
    sign_ups = apps.get_model("tournaments", "SignUp").objects
    sign_ups.exclude(queued=None).update(at_desk=True)
    by_phone = apps.get_model("tournaments", "Event").objects.filter(kind="signed_up", role="")
    for data in list(by_phone.values_list("data", flat=True)):
        sign_ups.filter(pk=data["sign_up"]).update(by_phone=True)
    sign_ups.filter(by_phone=True, entry=None, queued=None).update(vouched=False)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0026_players_side")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
