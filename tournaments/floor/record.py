"""Reading the record of rulings and penalties."""

import re

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.actors import Actor
from common.failures import Missing
from players import directory
from tournaments.models import Entry, Penalty, Ruling, Tournament
from tournaments.models.floor import PenaltyQuerySet
from tournaments.state.player_visibility import Visibility

TABLE_TYPED = re.compile(r"t(?:able)? ?([0-9]{1,5})", re.I)
_BY = ("event__user", "event__link")


def rulings(tournament: Tournament, query: str = "") -> QuerySet[Ruling]:
    """By a table typed as “table 4”, or by words in the ruling or in its players' names."""
    found = _in_full(tournament.rulings.all())
    if table := TABLE_TYPED.fullmatch(query):
        return found.filter(table=table[1])
    for word in directory.searchable(query).split():
        named = tournament.entries.filter(directory.matching(word, "player__", public=True))
        found = found.filter(Q(search_key__contains=word) | Q(pk__in=named.values("rulings")))
    return found


def penalties(tournament: Tournament, query: str = "") -> PenaltyQuerySet:
    """By words in the player's name or in the offence."""
    found = tournament.penalties.select_related(
        "entry__player", "entry__stint__occupant__table", *_BY
    )
    for word in query.split():
        named = directory.matching(word, "entry__player__", public=True)
        found = found.filter(named | Q(event__reason__icontains=word))
    return found


def history_of(entry: Entry, actor: Actor) -> tuple[QuerySet[Penalty], QuerySet[Ruling]]:
    """A player's penalties and rulings, the newest first, in each event that the actor may see."""
    same = Entry.objects.filter(tournament=entry.tournament_id, number=entry.number)
    entries = Entry.objects.filter(player=entry.player_id) if entry.player_id else same
    entries = entries.filter(Visibility(actor).in_known_events)
    given = Penalty.objects.filter(entry__in=entries).select_related("tournament", *_BY)
    ruled = _in_full(Ruling.objects.filter(entries__in=entries)).select_related("tournament")
    return given.order_by("-id"), ruled.order_by("-id").distinct()


def find_ruling(tournament: Tournament, ruling_id: int) -> Ruling:
    if found := _in_full(tournament.rulings.filter(pk=ruling_id)).first():
        return found
    raise Missing(_("This tournament has no ruling {id}.").format(id=ruling_id))


def _in_full(found: QuerySet[Ruling]) -> QuerySet[Ruling]:
    return found.select_related(*_BY, "overruled_by").prefetch_related("entries__player")
