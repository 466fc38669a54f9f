from typing import Any

from django.core.management import BaseCommand, CommandError

from backups.terminal import progress_bar
from leagues import rankings
from shuffleup.management.commands.migrate import migrate_if_needed
from tournaments import invariants
from tournaments.models import Tournament


class Command(BaseCommand):
    help = "Check that every tournament's seats, head count, chips and money add up."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_needed()
        tournaments, failed = list(Tournament.objects.order_by("id").only("slug")), 0
        with progress_bar("Checking", "tournaments") as progress:
            for done, tournament in enumerate(tournaments, 1):
                differences = invariants.differences(tournament)
                failed += bool(differences)
                for difference in differences:
                    self.stdout.write(f"{tournament.slug}: {difference}")
                progress(done, len(tournaments))
        if failed:
            raise CommandError(f"{failed} of {len(tournaments)} tournaments do not add up.")
        if differences := list(rankings.differences()):
            raise CommandError("\n".join(differences))
        self.stdout.write(f"Tournaments checked: {len(tournaments)}. Everything adds up.")
