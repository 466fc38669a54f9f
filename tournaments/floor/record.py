"""Reading the record of rulings and penalties."""

import re

from django.db.models import Q, QuerySet

from accounts.actors import Actor
from common.failures import Missing
from engine.translation import gettext as _
from players import directory
from tournaments.models import Entry, Penalty, Ruling, Tournament
from tournaments.models.floor import PenaltyQuerySet
from tournaments.state.player_visibility import Visibility

TABLE_TYPED = re.compile(r"(?:t|table|tisch|m|mesa) ?([0-9]{1,5})", re.I)
_ACTOR_RELATIONS = ("event__user", "event__link")


def rulings(tournament: Tournament, query: str = "") -> QuerySet[Ruling]:
    """Search the rulings by a table typed as “table 4”, or by their words and players' names."""
    matches = _with_details(tournament.rulings.all())
    if table := TABLE_TYPED.fullmatch(query):
        return matches.filter(table=table[1])
    for word in directory.searchable(query).split():
        named = tournament.entries.filter(directory.matching(word, "player__", public=True))
        matches = matches.filter(Q(search_key__contains=word) | Q(pk__in=named.values("rulings")))
    return matches


def penalties(tournament: Tournament, query: str = "") -> PenaltyQuerySet:
    """Search the penalties by words in the player's name or in the offence."""
    matches = tournament.penalties.select_related(
        "entry__player", "entry__stint__occupant__table", *_ACTOR_RELATIONS
    )
    for word in query.split():
        named = directory.matching(word, "entry__player__", public=True)
        matches = matches.filter(named | Q(event__reason__icontains=word))
    return matches


def history_of(entry: Entry, actor: Actor) -> tuple[QuerySet[Penalty], QuerySet[Ruling]]:
    """A player's penalties and rulings, newest first, in each tournament the actor may see."""
    same_number = Entry.objects.filter(tournament=entry.tournament_id, number=entry.number)
    entries = Entry.objects.filter(player=entry.player_id) if entry.player_id else same_number
    entries = entries.filter(Visibility(actor).in_known_events)
    given = Penalty.objects.filter(entry__in=entries).select_related(
        "tournament", *_ACTOR_RELATIONS
    )
    ruled = _with_details(Ruling.objects.filter(entries__in=entries)).select_related("tournament")
    return given.order_by("-id"), ruled.order_by("-id").distinct()


def find_ruling(tournament: Tournament, ruling_id: int) -> Ruling:
    if ruling := _with_details(tournament.rulings.filter(pk=ruling_id)).first():
        return ruling
    raise Missing(_("This tournament has no ruling {id}.").format(id=ruling_id))


def _with_details(queryset: QuerySet[Ruling]) -> QuerySet[Ruling]:
    return queryset.select_related(*_ACTOR_RELATIONS, "overruled_by").prefetch_related(
        "entries__player"
    )
