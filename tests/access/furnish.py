"""Writes the card room to a backup, for a real server to restore, and prints where its screens are.

Usage: python -m tests.access.furnish FILE
"""

import io
import json
import os
import sys

import django
from django.core.management import call_command

if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # which has a scratch data folder
    django.setup()
    from tests.access.card_room import CardRoom

    call_command("migrate", verbosity=0)
    room = CardRoom()
    screens = [
        address
        for address, page in room.pages
        if page.status_code in (200, 403, 404) and page["Content-Type"].startswith("text/html")
        if not page.has_header("Content-Disposition")
    ]
    director = room.api.post("/staff/links", {"label": "Director", "role": "director"})["path"]
    links = [director, f"/p/{room.ids['player_secret']}", f"/p/{room.phone.secret}"]
    call_command("backup", sys.argv[1], stdout=io.StringIO())
    print(json.dumps({"links": links, "screens": screens, "slug": room.game.slug}))
