from django.urls import path

from tournaments.play import views

PHH, PHHS, TEXT = ({"kind": ending} for ending in ("phh", "phhs", "txt"))

tournament_patterns = [
    path("tables", views.tables, name="tables"),
    path("tables/<int:number>", views.table, name="table"),
    path("tables/<int:number>/state", views.table_state, name="table-state"),
    path("tables/<int:number>/hands/<int:hand_number>", views.hand, name="hand"),
    path("tables/<int:number>/hands/<int:hand_number>.phh", views.hand, PHH, "hand-phh"),
    path("tables/<int:number>/hands/<int:hand_number>.txt", views.hand, TEXT, "hand-text"),
    path("hands", views.hands, name="hands"),
    path("hands.phhs", views.hands_file, PHHS, "hands-phh"),
    path("hands.txt", views.hands_file, TEXT, "hands-text"),
    path("entries/<int:entry_id>", views.entry, name="entry"),
    path("sheets/scoring/<int:number>", views.scoring_sheet, name="scoring-sheet"),
]
