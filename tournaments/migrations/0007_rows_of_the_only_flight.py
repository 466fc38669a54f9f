from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def put_rows_in_their_flight(apps: Any, schema_editor: Any) -> None:
    """Every tournament has had exactly one."""
    flights = apps.get_model("tournaments", "Flight").objects
    own = Subquery(flights.filter(tournament=OuterRef("tournament")).values("pk")[:1])
    for name in ("Call", "ChipRow", "Event", "SignUp"):
        apps.get_model("tournaments", name).objects.update(flight=own)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_flights")]

    operations = [migrations.RunPython(put_rows_in_their_flight, migrations.RunPython.noop)]
