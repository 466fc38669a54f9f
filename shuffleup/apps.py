from django.apps import AppConfig
from django.conf import settings
from django.utils import translation

from engine.translation import bind
from shuffleup import catalogues


class ShuffleUpConfig(AppConfig):
    name = "shuffleup"

    def import_models(self) -> None:
        """This comes before anything can load a catalogue, which `ready` does not."""
        catalogues.compile_changed(settings.DATA_FOLDER / "locale")
        bind(translation, [tag for tag, _name in settings.LANGUAGES])
        super().import_models()

    def ready(self) -> None:
        import shuffleup.celery  # noqa: F401 - makes it Celery's default app
        from accounts.staff import links_revoked
        from shuffleup.server import access_socket

        links_revoked.connect(access_socket.announce_revocation)
