"""Working out every bounty from the Bust records, and how the ledger differs from the result."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from django.db.models import Count, Sum

from tournaments.models import Account, Bust, Posting, Sale, Stint, Tournament
from tournaments.rules import bounties
from tournaments.rules.bounties import Knockout, Outcome, Winner
from tournaments.state import mystery, totals
from tournaments.state.standings import Standings


def outcome(standings: Standings) -> Outcome:
    tournament = standings.tournament
    busts = list(tournament.busts.valid().filter(entry__void=False).order_by("order", "entry"))
    worth = _drawn(standings, busts) if tournament.has_mystery else dict(_bought(tournament, busts))
    void = set(tournament.entries.filter(void=True).values_list("pk", flat=True))
    player_entries = _entries_of_same_player(tournament)

    def knockout(bust: Bust) -> Knockout:
        winners = [
            Winner(pk, () if pk in void else player_entries.get((bust.flight_id, pk), (pk,)))
            for pk in bust.eliminated_by
        ]
        heir = None if bust.heir_id in void else bust.heir_id
        terms = (bust.paid_percent, bust.unit_minor)
        return Knockout(
            bust.entry_id, worth.get(bust.pk, 0), winners, bool(bust.back_in), heir, *terms
        )

    hands = groupby(busts, key=attrgetter("order"))
    worked_out = bounties.work_out([knockout(bust) for bust in tied] for _order, tied in hands)
    if tournament.has_mystery:  # mystery bounties are in envelopes, not on heads
        worked_out.heads.clear()
    return worked_out


def still_to_post(tournament: Tournament, due: Outcome) -> dict[Account, dict[int, int]]:
    """Return how much more each entry should have, in its player's account and on its head."""
    rows = tournament.ledger.filter(kind=Posting.BOUNTY).values_list("entry", "source", "target")
    moved = list(rows.annotate(Sum("amount_minor")).order_by())
    differences = {}
    for account, amounts in ((Account.PLAYER, due.won), (Account.HEAD, due.heads)):
        short = Counter(amounts)
        short.subtract(totals.gains([account], moved))
        differences[account] = {pk: amount for pk, amount in sorted(short.items()) if amount}
    return differences


def _bought(tournament: Tournament, busts: list[Bust]) -> Iterator[tuple[int, int]]:
    """Yield each bust's id, and the bounty that was sold with the stack that it lost."""
    sold = tournament.ledger.filter(
        kind__in=Sale.values, target=Account.HEAD, reverses=None, reversal=None
    ).filter(entry__in=tournament.busts.values("entry"))
    sales = defaultdict(list)
    for entry, sequence, amount in sold.values_list("entry", "event__sequence", "amount_minor"):
        sales[entry].append((sequence, amount))
    began: dict[int, int] = {}
    never = tournament.last_sequence + 2
    for bust in sorted(busts, key=lambda bust: bust.back_in or never):
        since, until = began.get(bust.entry_id, 0), bust.back_in or never
        yield bust.pk, sum(amount for at, amount in sales[bust.entry_id] if since <= at < until)
        began[bust.entry_id] = until


def _drawn(standings: Standings, busts: list[Bust]) -> dict[int, int]:
    """Return the mystery bounty drawn for each bust, by bust id."""
    worth = mystery.Draws(standings).worth
    return {bust.pk: worth.get(bust.entry_id, 0) for bust in busts if not bust.back_in}


def _entries_of_same_player(tournament: Tournament) -> dict[tuple[int, int], tuple[int, ...]]:
    """For players with several entries, map each flight and entry id to all their entries there."""
    entries = tournament.entries.valid()
    several = entries.values("number").annotate(count=Count("id")).filter(count__gt=1)
    stints = Stint.objects.filter(entry__in=entries.filter(number__in=several.values("number")))
    by_player = defaultdict(list)
    for flight, number, pk in stints.order_by("entry").values_list("flight", "number", "entry"):
        by_player[flight, number].append(pk)
    return {(flight, pk): tuple(ids) for (flight, _number), ids in by_player.items() for pk in ids}
