from django.urls import path

from me import views

urlpatterns = [
    path("me", views.me, name="me"),
    path("me/manifest.json", views.manifest, name="manifest"),
]
