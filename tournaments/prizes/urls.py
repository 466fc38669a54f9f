from django.urls import path

from tournaments.prizes.views import deals, payouts

tournament_patterns = [
    path("payouts", payouts.payouts, name="payouts"),
    path("payouts/import", payouts.import_payouts, name="import-payouts"),
    path("deal", deals.deal, name="deal"),
]
