from django.apps import AppConfig


class ShuffleUpConfig(AppConfig):
    name = "shuffleup"

    def ready(self) -> None:
        import shuffleup.celery  # noqa: F401 - makes it Celery's default app
        from accounts.staff import links_revoked
        from shuffleup.server import access_socket

        links_revoked.connect(access_socket.announce_revocation)
