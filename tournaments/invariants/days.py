"""Checks that no chip and no player is lost between one day and the next."""

from collections import Counter
from collections.abc import Iterator

from tournaments.models import ChipChange, Flight, Phase, Stint
from tournaments.rules.flights import Bag, by_player
from tournaments.state.days import Days
from tournaments.state.totals import chips_by_entry


def differences(days: Days, flight: Flight) -> Iterator[str]:
    field, chips = days.field(flight), days.chips[flight.pk]
    if flight.ended_at and (field.bags, field.bagged_chips) != (field.left, chips):
        detail = f"{field.bags} bags of {field.bagged_chips} for {field.left} players with {chips}"
        yield f"{flight.label} has ended with {detail}"
    if flight.phase is Phase.WAITING and (field.entries or chips):
        yield f"{flight.label} has not opened, but has players or chips"
    if flight.opened_at:
        yield from _carried(flight)


def _carried(flight: Flight) -> Iterator[str]:
    before = Stint.objects.filter(flight__in=flight.feeders)
    if before.filter(live=True).exists():
        yield f"{flight.label} has opened, but left a player behind"
    bags = before.exclude(bag=None).values_list("entry", "number", "bag")
    due = {
        player_bags[0].entry: sum(
            bag.chips for bag in (player_bags if flight.second_bag == "sum" else player_bags[:1])
        )
        for player_bags in by_player(
            Bag(entry, number, chips or 0) for entry, number, chips in bags
        )
    }
    rows = flight.chip_ledger.filter(kind=ChipChange.BAG)
    brought = +chips_by_entry(rows.filter(event__ruling=None))
    for entry in (brought - Counter(due)) + (Counter(due) - brought):
        yield f"entry {entry} bagged {due.get(entry, 0)}, but brought {brought[entry]}"
    stacks = dict(flight.stints.values_list("entry", "starting_stack"))
    for entry, chips in (+chips_by_entry(rows)).items():
        if stacks.get(entry) != chips:
            yield f"entry {entry} had a bag of {chips}, but began with {stacks.get(entry)}"
