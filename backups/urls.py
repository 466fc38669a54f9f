from django.urls import path

from backups import views

urlpatterns = [
    path("backups", views.overview, name="backups"),
    path("backups/now", views.download, name="backup-now"),
    path("backups/<str:name>", views.download, name="kept-backup"),
]
