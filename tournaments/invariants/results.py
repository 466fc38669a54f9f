"""Checks that places, bounties, chips and tickets match what the records give when worked out
again.
"""

from collections import Counter
from collections.abc import Iterator

from tournaments.busts import bounties_due
from tournaments.busts.commands.milestones import SeatWon
from tournaments.cage.commands.withholding import still_to_withhold
from tournaments.chips.commands.races import ChipsRaced
from tournaments.desk.commands.admissions import PlayersEntered
from tournaments.floor.commands.forfeits import BagForfeited
from tournaments.floor.commands.penalties import PenaltyGiven
from tournaments.models import Account, ChipChange, Entry, Penalty, Posting, Ticket, Tournament
from tournaments.prizes.commands.published import as_published, prizes_fit
from tournaments.state import totals
from tournaments.state.standings import Standings


def differences(standings: Standings, entries: list[Entry]) -> Iterator[str]:
    tournament = standings.tournament
    yield from _places(tournament, entries)
    if not tournament.finalised_at:  # a finalised tournament keeps the results that it stored
        yield from _bounties(standings)
        yield from _published_prizes(standings)
        yield from _tickets(tournament)
    for entry, due, posted in still_to_withhold(standings):
        yield f"entry {entry.pk} should have {due} withheld, but the ledger has {posted}"
    if not (tournament.finished_at or tournament.flight.room.dealt):
        yield from _chips(tournament, entries)


def _places(tournament: Tournament, entries: list[Entry]) -> Iterator[str]:
    due = tournament.busts.finishing_orders()
    if tournament.busts.final().count() != len(due):
        yield "an entry has gone out twice with no rebuy between"
    qualified = set(tournament.busts.final().filter(qualified=True).values_list("entry", flat=True))
    for entry in entries:
        if entry.qualified != (entry.pk in qualified):
            yield f"entry {entry.pk} disagrees with its records about winning a seat"
        if entry.bust_order != due.get(entry.pk):
            detail = f"is number {entry.bust_order} in the order of busts"
            yield f"entry {entry.pk} {detail}, but its records make that {due.get(entry.pk)}"


def _bounties(standings: Standings) -> Iterator[str]:
    if not standings.tournament.bounty_minor:
        return
    due = bounties_due.outcome(standings)
    for knockout, winner in due.impossible:
        yield f"entry {knockout.entry} was knocked out by entry {winner}, which was not in"
    for account, amounts in bounties_due.still_to_post(standings.tournament, due).items():
        what = "bounties won by" if account == Account.PLAYER else "bounty on"
        for entry, amount in amounts.items():
            yield f"the busts on record make the {what} entry {entry} differ by {amount:+}"


def _published_prizes(standings: Standings) -> Iterator[str]:
    tournament = standings.tournament
    if (current := tournament.published_prizes) is not None:
        due = next(
            (prizes for prizes in as_published(tournament) if prizes_fit(prizes, standings)), None
        )
        if due not in (None, current):
            yield f"the prizes are {current}, though {due} were published and fit"


def _tickets(tournament: Tournament) -> Iterator[str]:
    valid = Ticket.objects.filter(won_by__tournament=tournament, withdrawn=False)
    paid = tournament.ledger.filter(kind=Posting.PAYMENT).values_list("entry", *totals.MOVED)
    given = totals.gains([Account.TICKETS], paid)
    if given != Counter(dict(valid.values_list("won_by", "value_minor"))):
        yield "the tickets that are valid are not those that the ledger has given out"


def _chips(tournament: Tournament, entries: list[Entry]) -> Iterator[str]:
    kinds = (ChipChange.PENALTY, ChipChange.RACE, ChipChange.FORFEIT, ChipChange.MILESTONE)
    posted, due = (
        totals.chips_by_entry(tournament.chip_ledger.filter(kind__in=kinds)),
        _logged_chip_changes(tournament),
    )
    for entry in entries:
        if posted[entry.pk] != (change := 0 if entry.void else due[entry.pk]):
            detail = f"penalties, races and forfeits come to {change:+} chips"
            yield f"entry {entry.pk}'s {detail}, but the chip ledger has {posted[entry.pk]:+}"
    if any(chips < 0 for chips in totals.chips_by_flight(tournament).values()):
        yield "the chips in play are below zero"


def _logged_chip_changes(tournament: Tournament) -> Counter[int]:
    """Sum each entry's penalties, races and forfeits from the log.

    A stack that left play with a bust counts only if that bust has not been taken back.
    """
    busts = dict(tournament.busts.valid().values_list("recorded_in", "entry"))
    kinds = (PenaltyGiven.kind, ChipsRaced.kind, BagForfeited.kind)
    not_undone = tournament.events.filter(undone_by=None)
    logged = not_undone.filter(kind__in=kinds) | not_undone.filter(
        kind=PlayersEntered.kind, caused_by__isnull=False
    )
    due: Counter[int] = Counter()
    for sequence, data in not_undone.filter(kind=SeatWon.kind).values_list("sequence", "data"):
        if sequence in busts:
            due[busts[sequence]] -= data["chips"]
    for kind, data, bust in logged.values_list("kind", "data", "caused_by__sequence"):
        if kind == ChipsRaced.kind:
            due.update({int(entry): chips for entry, chips in data["changes"].items()})
        elif data.get("penalty") == Penalty.Kind.CHIPS:
            due[data["entry"]] -= data["amount"]
        elif bust in busts:
            due[busts[bust]] -= sum(
                data.get(name, 0) for name in ("amount", "chips", "surrendered")
            )
    return due
