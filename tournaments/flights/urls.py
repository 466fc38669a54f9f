from django.urls import path

from tournaments.flights.views import bags, planning

tournament_patterns = [
    path("through", bags.through, name="through"),
    path("through.csv", bags.through_csv, name="through-csv"),
    path("flights", planning.flights, name="flights"),
    path("flight", planning.flight, name="flight"),
    path("bags", bags.bagging, name="bagging"),
    path("print/tags", bags.tags, name="tags"),
    path("sheets/bags/<int:number>", bags.bags_sheet, name="bags-sheet"),
]
