from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from tournaments import features, pipeline

        features.load("commands")  # the log can be read only once every kind of fact is defined
        pipeline.install()
