from django.urls import path

from tdt import views

urlpatterns = [
    path("tdt", views.import_files, name="tdt"),
    path("tdt/read", views.read_file, name="tdt-read"),
    path("tdt/new", views.start_tournament, name="tdt-new"),
]
