from django.apps import AppConfig


class ScreensConfig(AppConfig):
    name = "screens"

    def ready(self) -> None:
        from screens import attendance
        from tournaments.state import audience

        audience.ACCESS_CHECKS.append(attendance.is_tv_sent_to)
