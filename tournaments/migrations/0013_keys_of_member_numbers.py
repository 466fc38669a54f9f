from typing import Any

from django.db import migrations

from players import member_cards


def index_member_numbers(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("tournaments", "Player").objects
    members = list(players.exclude(member_number="").only("member_number"))
    for player in members:
        player.member_key = member_cards.key(player.member_number)
    players.bulk_update(members, ["member_key"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0012_the_desk")]

    operations = [migrations.RunPython(index_member_numbers, migrations.RunPython.noop)]
