from django.apps import AppConfig


class ScreensConfig(AppConfig):
    name = "screens"

    def ready(self) -> None:
        from screens import polling
        from tournaments.state import audience

        audience.ACCESS_CHECKS.append(polling.is_tv_sent_to)
