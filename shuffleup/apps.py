from django.apps import AppConfig
from django.db.models.signals import post_migrate

from shuffleup import planner


class ShuffleUpConfig(AppConfig):
    name = "shuffleup"

    def ready(self) -> None:
        import shuffleup.celery  # noqa: F401 - makes ours the app that tasks are sent through
        from accounts.staff import links_revoked
        from shuffleup.server import revocations

        post_migrate.connect(planner.brief)
        links_revoked.connect(revocations.announce)
