"""Ranking the busts of one hand across the room, during hand-for-hand."""

from tournaments.commands import field
from tournaments.commands.run import Run
from tournaments.models import Entry, Penalty, Tournament
from tournaments.rules import hand_for_hand
from tournaments.rules.hand_for_hand import SyncedHand

BUSTED = "players_busted"  # by name, since its command imports the frame that calls this


def busts_in(tournament: Tournament, hand: SyncedHand) -> list[tuple[int, list[int]]]:
    """Each bust's table and its tied entries, in the order recorded."""
    events = tournament.flight.events.filter(kind=BUSTED, sequence__gt=hand.began, undone_by=None)
    facts = [each.data for each in events.order_by("sequence")]
    facts = [each for each in facts if not (each["place"] or each.get("late"))]
    moved = tournament.flight.events.filter(
        kind="bust_reordered", sequence__gt=hand.began, undone_by=None
    )
    named = tournament.entries.out().filter(pk__in=[pk for each in facts for pk in each["entries"]])
    named = named.exclude(pk__in=[each.data["entry"] for each in moved])
    played = named.exclude(penalties__kind=Penalty.Kind.DISQUALIFICATION).with_seats().in_bulk()
    busts = []
    for fact in reversed(facts):  # whoever came back and went out again counts once
        out = [played.pop(pk) for pk in fact["entries"] if pk in played]
        for group in [out] if fact["tied"] and out else [[entry] for entry in reversed(out)]:
            busts.append((group[0].occupant.moved_from_table or 0, [entry.pk for entry in group]))
    return busts[::-1]


def rank(run: Run, afresh: bool = False) -> None:
    """After a bust or its undo. A place that the floor has corrected stays as they put it."""
    hand = run.flight.synced_hand
    if hand is None or not (afresh or any((e.undoes or e).kind == BUSTED for e in run.events)):
        return
    groups = hand_for_hand.ranked(busts_in(run.tournament, hand), hand.all_tie)
    held = Entry.objects.filter(pk__in=[pk for tied in groups for pk in tied])
    field.arrange(run, groups, [order or 0 for order in held.values_list("bust_order", flat=True)])
