from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts import staff
from shuffleup.management.commands.migrate import migrate_if_needed


class Command(BaseCommand):
    help = "Create director NAME if new, and print an API token."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        migrate_if_needed()
        try:
            director = staff.director_named(name)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        self.stdout.write(staff.issue_token(director))
