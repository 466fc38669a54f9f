"""Places, bounties, chips and tickets are what the records come to when worked out afresh."""

from collections import Counter
from collections.abc import Iterator

from tournaments.busts import bounties_due
from tournaments.chips.commands.races import ChipsRaced
from tournaments.desk.commands.admissions import PlayersEntered
from tournaments.floor.commands.forfeits import BagForfeited
from tournaments.floor.commands.penalties import PenaltyGiven
from tournaments.models import Account, ChipChange, Entry, Penalty, Posting, Ticket, Tournament
from tournaments.prizes.commands.published import as_published, fit
from tournaments.state import totals
from tournaments.state.standings import Standings


def differences(standings: Standings, entries: list[Entry]) -> Iterator[str]:
    event = standings.tournament
    yield from _places(event, entries)
    if not event.finalised_at:  # which keeps what it stored
        yield from _bounties(standings)
        yield from _published_prizes(standings)
        yield from _tickets(event)
    if not (event.finished_at or event.flight.room.dealt):
        yield from _chips(event, entries)


def _places(event: Tournament, entries: list[Entry]) -> Iterator[str]:
    due = event.busts.finishing_orders()
    if event.busts.final().count() != len(due):
        yield "an entry has gone out twice with no rebuy between"
    for entry in entries:
        if entry.bust_order != due.get(entry.pk):
            said = f"is number {entry.bust_order} in the order of busts"
            yield f"entry {entry.pk} {said}, but its records make that {due.get(entry.pk)}"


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
    event = standings.tournament
    if event.published_prizes is not None:
        due = next((each for each in as_published(event) if fit(each, standings)), None)
        if due not in (None, event.published_prizes):
            yield f"the prizes are {event.published_prizes}, though {due} were published and fit"


def _tickets(event: Tournament) -> Iterator[str]:
    valid = Ticket.objects.filter(won_by__tournament=event, withdrawn=False)
    paid = event.ledger.filter(kind=Posting.PAYMENT).values_list("entry", *totals.MOVED)
    given = totals.gains([Account.TICKETS], paid)
    if given != Counter(dict(valid.values_list("won_by", "value_minor"))):
        yield "the tickets that are valid are not those that the ledger has given out"


def _chips(event: Tournament, entries: list[Entry]) -> Iterator[str]:
    kinds = (ChipChange.PENALTY, ChipChange.RACE, ChipChange.FORFEIT)
    posted, due = totals.chips_by_entry(event.chip_ledger.filter(kind__in=kinds)), _changes(event)
    for entry in entries:
        if posted[entry.pk] != (change := 0 if entry.void else due[entry.pk]):
            said = f"penalties, races and forfeits come to {change:+} chips"
            yield f"entry {entry.pk}'s {said}, but the chip ledger has {posted[entry.pk]:+}"
    if any(chips < 0 for chips in totals.chips_by_flight(event).values()):
        yield "the chips in play are below zero"


def _changes(event: Tournament) -> Counter[int]:
    """By entry, from the log. A stack that left play counts only while its bust stands."""
    busts = dict(event.busts.standing().values_list("recorded_in", "entry"))
    kinds = (PenaltyGiven.kind, ChipsRaced.kind, BagForfeited.kind)
    standing = event.events.filter(undone_by=None)
    logged = standing.filter(kind__in=kinds) | standing.filter(
        kind=PlayersEntered.kind, caused_by__isnull=False
    )
    due: Counter[int] = Counter()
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
