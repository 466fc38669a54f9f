from django.urls import path

from tournaments.cage import views

tournament_patterns = [
    path("cage", views.cage, name="cage"),
    path("cage/exports/<str:name>", views.export, name="export"),
    path("receipts", views.receipts, name="receipts"),
    path("receipts/<int:number>", views.receipt, name="receipt"),
    path("sheets/account/<int:entry_id>", views.account_sheet, name="account-sheet"),
]
