from django.urls import path

from tournaments.chips import views

tournament_patterns = [
    path("chips/audit", views.audit, name="audit"),
    path("chips/race", views.races, name="races"),
    path("chips/race/<int:number>", views.race, name="race"),
]
