"""Adds this version's backup of the made-up card room to `kept/`, which every later one must open.

Usage: python -m tests.backups.keep_one
"""

import os
import sys
from importlib.metadata import version
from pathlib import Path

import django
from django.core.management import call_command

KEPT = Path(__file__).with_name("kept")

if __name__ == "__main__":
    file = KEPT / f"{version('shuffleup')}.shuffleup"
    if file.exists():
        sys.exit(f"{file} is there already, and a kept backup is never made again.")
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # which has a scratch data folder
    django.setup()
    from django.conf import global_settings, settings

    from tests.backups import card_room

    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    call_command("migrate", verbosity=0)
    card_room.build()
    call_command("verify")
    call_command("backup", file)
