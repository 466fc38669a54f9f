"""`shuffleup`, but beat asks for a rolling backup every second and soon retries a failure."""

import os
from datetime import timedelta

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "shuffleup.settings"
    from shuffleup import cli, settings

    settings.CELERY_BEAT_SCHEDULE["backups"]["schedule"] = 1
    django.setup()
    from backups import rolling

    rolling.AFTER_A_FAILURE = timedelta(seconds=2)
    cli.main()
