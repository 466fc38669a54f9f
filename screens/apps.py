from django.apps import AppConfig


class ScreensConfig(AppConfig):
    name = "screens"

    def ready(self) -> None:
        from screens import attendance
        from tournaments import audience

        audience.USHERS.append(attendance.is_sent_to)
