from contextlib import ExitStack
from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from shuffleup import locks


class Command(migrate.Command):
    """Django's `migrate`, kept off a data folder that a server is using."""

    def handle(self, *args: Any, **options: Any) -> None:
        with locks.migrations(), ExitStack() as held:
            if connection.vendor == "sqlite":
                held.enter_context(locks.data_folder())
            super().handle(*args, **options)


def migrate_if_needed() -> None:
    """Safe beside a running server, unless that server is an older version."""
    with locks.migrations():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)
