from django.urls import path

from tournaments.undo import views

tournament_patterns = [
    path("log", views.log, name="log"),
    path("ledger", views.ledger, name="ledger"),
    path("sheets/undo/<int:event_id>", views.undo_sheet, name="undo-sheet"),
]
