from django.urls import path

from tournaments.busts.views import bounties, results

tournament_patterns = [
    path("results", results.results, name="results"),
    path("results.csv", results.results_csv, name="results-csv"),
    path("bounties", bounties.bounties, name="bounties"),
    path("places", results.places, name="places"),
    path("sheets/credit/<int:entry_id>", bounties.credit_sheet, name="credit-sheet"),
]
