from typing import Any

from django.core.management import BaseCommand, CommandError

from shuffleup.management.commands.migrate import migrate_if_needed
from tournaments import invariants
from tournaments.models import Tournament


class Command(BaseCommand):
    help = "Check that every tournament's seats, head count, chips and money add up."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_needed()
        tournaments = list(Tournament.objects.order_by("id"))
        failed = 0
        for tournament in tournaments:
            differences = invariants.differences(tournament)
            failed += bool(differences)
            for difference in differences:
                self.stdout.write(f"{tournament.slug}: {difference}")
        if failed:
            raise CommandError(f"{failed} of {len(tournaments)} tournaments do not add up.")
        self.stdout.write(f"Tournaments checked: {len(tournaments)}. Everything adds up.")
