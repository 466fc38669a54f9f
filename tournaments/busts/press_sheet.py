"""The paid places, as the press and ranking sites ask for them. It is in no one site's format."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from common import money
from engine.translation import gettext as _
from players.names import first_and_last
from tournaments.clock import activity
from tournaments.models import Account, Sale, Tournament
from tournaments.state import statements
from tournaments.state.standings import Standings


def rows(standings: Standings) -> Iterator[Sequence[object]]:
    yield headings()
    yield from places(standings)


def headings() -> list[str]:
    return [
        *(_("Event"), _("Date"), _("Currency"), _("Buy-in"), _("Fee"), _("Entries")),
        *(_("Prize pool"), _("Place"), _("First name"), _("Last name"), _("Country")),
        *(_("Prize"), _("Bounties"), _("Deal")),
    ]


def places(standings: Standings) -> Iterator[Sequence[object]]:
    tournament = standings.tournament
    if not standings.has_winner:
        return

    def amount(minor: int) -> object:
        return money.major(minor, tournament.currency)

    event = [
        *(tournament.name, activity.day_of(tournament), tournament.currency),
        *map(amount, _usual_price(tournament)),
        *(standings.entries, amount(standings.pool_minor)),
    ]
    paid = tournament.entries.with_seats().in_bulk(standings.winnings)
    bounties = {due.number: due.bounties_minor for due in statements.balances(standings)}
    for pk in sorted(paid, key=lambda pk: (standings.finishes[pk].place, pk)):
        entry, player = paid[pk], paid[pk].player
        is_named = player and not player.erased_at
        yield [
            *event,
            standings.finishes[pk].place,
            *(first_and_last(entry.name) if is_named else ("", entry.name)),
            player.country if player else "",
            amount(standings.winnings[pk]),
            amount(bounties.pop(entry.number, 0)),  # from all of their entries, and only once
            _("Deal") if pk in standings.deal_shares else "",
        ]


def _usual_price(tournament: Tournament) -> tuple[int, int]:
    """What most entries paid: the buy-in with any bounty, and the fee with any dealer fee."""
    charges = tournament.ledger.filter(kind=Sale.BUY_IN, source=Account.PLAYER, entry__void=False)
    prices: dict[int, dict[str, int]] = defaultdict(dict)
    for entry, account, amount in charges.values_list("entry", "target", "amount_minor"):
        prices[entry][account] = amount
    tally: Counter[tuple[int, int]] = Counter()
    for parts in prices.values():
        fee = parts.get(Account.FEES, 0) + parts.get(Account.STAFF, 0)
        tally[sum(parts.values()) - fee, fee] += 1
    return max(tally, key=tally.__getitem__, default=(0, 0))
