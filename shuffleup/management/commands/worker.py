import signal
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from shuffleup import peers, worker
from shuffleup.management.commands.migrate import migrate_if_needed
from shuffleup.server import interpreter


class Command(BaseCommand):
    help = "Run the Celery worker and beat, for a deployment on PostgreSQL and Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "A separate worker needs REDIS_URL. Without Redis, `serve` runs its own."
            )
        migrate_if_needed()
        peers.check_compatible()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that clean-up still runs
        with suppress(KeyboardInterrupt), worker.running() as thread:
            interpreter.tune()
            self.stdout.write("The Shuffle Up worker is running.")
            self.stdout.flush()
            while thread.is_alive():
                time.sleep(1)  # an interrupted join would mark the thread as ended already
            raise CommandError("The worker stopped unexpectedly.")
