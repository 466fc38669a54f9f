"""The bounties that the busts on record come to, and how the ledger differs from that."""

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
    event = standings.tournament
    busts = list(event.busts.standing().filter(entry__void=False).order_by("order", "entry"))
    worth = _drawn(standings, busts) if event.has_mystery else dict(_bought(event, busts))
    void, again = set(event.entries.filter(void=True).values_list("pk", flat=True)), _again(event)

    def knockout(bust: Bust) -> Knockout:
        winners = [
            Winner(pk, () if pk in void else again.get((bust.flight_id, pk), (pk,)))
            for pk in bust.eliminated_by
        ]
        heir = None if bust.heir_id in void else bust.heir_id
        terms = (bust.paid_percent, bust.unit_minor)
        return Knockout(
            bust.entry_id, worth.get(bust.pk, 0), winners, bool(bust.back_in), heir, *terms
        )

    hands = groupby(busts, key=attrgetter("order"))
    worked_out = bounties.work_out([knockout(bust) for bust in tied] for _order, tied in hands)
    if event.has_mystery:  # its bounties are in envelopes, and on nobody's head
        worked_out.heads.clear()
    return worked_out


def still_to_post(event: Tournament, due: Outcome) -> dict[Account, dict[int, int]]:
    """For players' accounts and for their heads: how much more each entry should have."""
    rows = event.ledger.filter(kind=Posting.BOUNTY).values_list("entry", "source", "target")
    moved = list(rows.annotate(Sum("amount_minor")).order_by())
    found = {}
    for account, amounts in ((Account.PLAYER, due.won), (Account.HEAD, due.heads)):
        short = Counter(amounts)
        short.subtract(totals.gains([account], moved))
        found[account] = {pk: amount for pk, amount in sorted(short.items()) if amount}
    return found


def _bought(event: Tournament, busts: list[Bust]) -> Iterator[tuple[int, int]]:
    """By bust id, the bounty that was sold with the stack that it lost."""
    sold = event.ledger.filter(
        kind__in=Sale.values, target=Account.HEAD, reverses=None, reversal=None
    ).filter(entry__in=event.busts.values("entry"))
    sales = defaultdict(list)
    for entry, sequence, amount in sold.values_list("entry", "event__sequence", "amount_minor"):
        sales[entry].append((sequence, amount))
    began: dict[int, int] = {}
    never = event.last_sequence + 2
    for bust in sorted(busts, key=lambda bust: bust.back_in or never):
        since, until = began.get(bust.entry_id, 0), bust.back_in or never
        yield bust.pk, sum(amount for at, amount in sales[bust.entry_id] if since <= at < until)
        began[bust.entry_id] = until


def _drawn(standings: Standings, busts: list[Bust]) -> dict[int, int]:
    """By bust id, what has been drawn for it."""
    worth = mystery.Draws(standings).worth
    return {bust.pk: worth.get(bust.entry_id, 0) for bust in busts if not bust.back_in}


def _again(event: Tournament) -> dict[tuple[int, int], tuple[int, ...]]:
    """By flight and entry, all of that player's entries there, for those who have several."""
    standing = event.entries.standing()
    several = standing.values("number").annotate(count=Count("id")).filter(count__gt=1)
    stints = Stint.objects.filter(entry__in=standing.filter(number__in=several.values("number")))
    own = defaultdict(list)
    for flight, number, pk in stints.order_by("entry").values_list("flight", "number", "entry"):
        own[flight, number].append(pk)
    return {(flight, pk): tuple(ids) for (flight, _number), ids in own.items() for pk in ids}
