"""Money that was taken before there were methods and drawers was cash, taken by its event's actor."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def put_in_drawers(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("tournaments", "LedgerRow").objects.filter(
        Q(source="till") | Q(target="till")
    )
    for event in ("event", "reverses__event"):  # a mirror belongs to the drawer of its row
        actors = rows.exclude(**{event: None}).values_list(f"{event}__user", f"{event}__link")
        for user, link in set(actors):
            own = rows.exclude(**{event: None}).filter(
                **{f"{event}__user": user, f"{event}__link": link}
            )
            own.update(method="cash", cashier=f"link:{link}" if link else f"user:{user}")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_money")]

    operations = [migrations.RunPython(put_in_drawers, migrations.RunPython.noop)]
