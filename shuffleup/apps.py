from django.apps import AppConfig


class ShuffleUpConfig(AppConfig):
    name = "shuffleup"

    def ready(self) -> None:
        import shuffleup.celery  # noqa: F401 - makes ours the app that tasks are sent through
        from accounts.staff import links_revoked
        from shuffleup.server import revocations

        links_revoked.connect(revocations.announce)
