"""Checks that a shootout or bracket has one winner for each match, and loses nobody."""

from collections import Counter
from collections.abc import Iterator

from tournaments.models import Entry, Flight
from tournaments.state.rounds import matches_in_play


def differences(flight: Flight, entries: list[Entry]) -> Iterator[str]:
    if not flight.round:
        return
    matches = matches_in_play(flight)
    playing = {seat.entry: seat for match in matches.values() for seat in match if seat.is_in}
    for entry in (entry for entry in entries if entry.is_in):
        if entry.pk not in playing or playing[entry.pk].table != playing[entry.pk].sits_at:
            yield f"entry {entry.pk} is not at the table of its match in round {flight.round}"
    for number in matches.keys() - {seat.match for seat in playing.values()}:
        yield f"match {number} of round {flight.round} has nobody left"
    rows = set(flight.round_seats.filter(entry__void=False).values_list("round", "match", "entry"))
    reached = {(number, entry) for number, _match, entry in rows}
    winners = Counter((n, match) for n, match, entry in rows if (n + 1, entry) in reached)
    for number, match in (key for key, count in winners.items() if count > 1):
        yield f"match {match} of round {number} sent on more than one player"
