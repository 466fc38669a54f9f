"""One player's stack and style of play over the hands that a viewer may see."""

from django.db.models import Count, Q, QuerySet
from pydantic import BaseModel, Field

from common.failures import Missing
from engine.translation import gettext as _
from tables.models import DealtIn, Hand
from tournaments.models import Entry
from tournaments.state.lookups import find_entry
from tournaments.state.standings import Standings


class Habits(BaseModel):
    hands_played: int
    vpip: float | None = Field(description="Of the hands with a decision before the flop, 0 to 1")
    preflop_raise: float | None


def entry_as_seen(standings: Standings, entry_id: int) -> Entry:
    """An entry as this viewer may see it, which under a delay can be as it was earlier."""
    entry = find_entry(standings.tournament, entry_id)
    if standings.delayed.hides(entry):
        raise Missing(_("This tournament has no entry {id}.").format(id=entry_id))
    return standings.delayed.as_seen([entry])[0]


def habits(standings: Standings, entry: Entry, hands: QuerySet[Hand]) -> Habits | None:
    """How a player played before the flop.

    None while they are still in, even on a later entry, since opponents could use it.
    """
    tournament, delayed = standings.tournament, standings.delayed
    still_in = delayed.still_in(tournament.entries.filter(number=entry.number))
    if (delayed or not tournament.finished_at) and still_in.exists():
        return None
    dealt_in = _hands_of(entry).filter(hand__in=hands.filter(result__void=False).values("pk"))
    played, decided, entered, raised = dealt_in.aggregate(
        played=Count("id"),
        decided=Count("vpip"),
        entered=Count("id", filter=Q(vpip=True)),
        opened=Count("id", filter=Q(raised=True)),
    ).values()
    return Habits(
        hands_played=played,
        vpip=entered / decided if decided else None,
        preflop_raise=raised / decided if decided else None,
    )


def stacks(entry: Entry, hands: QuerySet[Hand]) -> list[int]:
    """The player's stack before their first hand, and after each one."""
    dealt_in = _hands_of(entry).filter(hand__in=hands.values("pk")).order_by("hand")
    played = list(dealt_in.values_list("stack", "net"))
    return [stack for stack, _net in played[:1]] + [stack + (net or 0) for stack, net in played]


def _hands_of(entry: Entry) -> QuerySet[DealtIn]:
    return DealtIn.objects.filter(occupant__stint__entry=entry)
