from django.urls import path

from manual import views

urlpatterns = [
    path("help", views.contents, name="help"),
    path("help/routes", views.every_route, name="help-routes"),
    path("help/routes/<slug:name>", views.one_route, name="help-route"),
    path("help/images/<slug:name>.png", views.picture, name="help-picture"),
    path("help/<path:name>", views.page, name="help-page"),
]
