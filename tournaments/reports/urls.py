from django.urls import path

from tournaments.reports import views

urlpatterns = [
    path("reports", views.summary, name="report"),
    path("reports/exports/<str:name>", views.summary, name="report-export"),
]
