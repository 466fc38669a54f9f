from django.urls import path

from tournaments.seating.views import bracket, floor_plans, seats

urlpatterns = [
    path("floor-plans", floor_plans.every_plan, name="floor-plans"),
    path("floor-plans/new", floor_plans.edit, name="new-floor-plan"),
    path("floor-plans/<int:plan_id>", floor_plans.plan, name="floor-plan"),
    path("floor-plans/<int:plan_id>/edit", floor_plans.edit, name="edit-floor-plan"),
    path("floor-plans/<int:plan_id>/delete", floor_plans.delete, name="delete-floor-plan"),
]

tournament_patterns = [
    path("seating", seats.seating_page, name="seating"),
    path("bracket", bracket.bracket, name="bracket"),
    path("moves", seats.every_move, name="moves"),
    path("print/moves", seats.recent_slips, name="recent-slips"),
    path("print/moves/<int:event_id>", seats.move_slips, name="move-slips"),
    path("print/seats", seats.seat_list, name="seat-list"),
    path("sheets/move/<int:entry_id>", seats.move_sheet, name="move-sheet"),
]
