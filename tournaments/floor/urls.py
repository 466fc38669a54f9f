from django.urls import path

from tournaments.floor.views import countdowns, record, rulings

tournament_patterns = [
    path("rule", rulings.questions, name="questions"),
    path("rule/<slug:key>", rulings.question, name="question"),
    path("rule/<slug:key>/advice", rulings.advice, name="advice"),
    path("record", record.record_page, name="record"),
    path("record/<int:ruling_id>", record.ruling_page, name="ruling"),
    path("sheets/countdown/<int:number>", countdowns.countdown_sheet, name="countdown-sheet"),
    path("sheets/penalty", record.offender_sheet, name="offender-sheet"),
    path("sheets/penalty/<int:entry_id>", record.penalty_sheet, name="penalty-sheet"),
]
