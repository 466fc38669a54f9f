"""What one player owes or is owed, across all their tournaments."""

from collections import Counter

from tournaments.models import LedgerRow, Player, ResultLine, Tournament
from tournaments.state import statements
from tournaments.state.standings import Standings


def unsettled(player: Player) -> dict[int, int]:
    """Each balance that is not zero, by tournament id. It is negative if they owe."""
    booked = LedgerRow.objects.filter(statements.OF_A_PLAYER, entry__player=player)
    balances = Counter(
        dict(booked.values_list("tournament").annotate(net=statements.PLAYERS_NET).exclude(net=0))
    )
    # A prize is not in the ledger until the books are final.
    won = ResultLine.objects.filter(player=player).exclude(unposted_minor=0)
    balances.update(dict(won.values_list("sheet__tournament", "unposted_minor")))
    for tournament in Tournament.objects.filter(
        finished_at=None, entries__player=player
    ).distinct():
        numbers = set(tournament.entries.filter(player=player).values_list("number", flat=True))
        standings = Standings(tournament)
        balances[tournament.pk] = sum(
            statements.balances(standings, number)[0].balance_minor for number in numbers
        )
    return {pk: balance for pk, balance in sorted(balances.items()) if balance}
