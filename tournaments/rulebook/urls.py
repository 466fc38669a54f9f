from django.urls import path

from tournaments.rulebook import views

urlpatterns = [
    path("rules", views.reference, name="rules"),
    path("rules/house", views.house_rules, name="house-rules"),
    path("guide", views.guide, name="guide"),
]

tournament_patterns = [
    path("rules", views.tournament_rules, name="event-rules"),
]
