from celery import Celery

app = Celery("shuffleup")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # `current_app` is per thread, and tasks are sent from many
