"""Creating a festival, and choosing its events. Each change is a director's, in one transaction."""

import secrets

from pydantic import Field

from common.field_types import Name, Notes
from engine.refusal import Refused
from engine.translation import gettext as _
from leagues.bodies import Body, ScoringChange, Title
from leagues.rules.scoring import PRESETS, Scoring
from tournaments.models import Festival, Tournament
from tournaments.state import lookups

# A festival's buy-ins differ more than a league's.
USUAL_SCORING = Scoring(formula=PRESETS["stakes"].formula)


class FestivalChange(ScoringChange):
    name: Title = ""
    description: Notes = ""


class NewFestival(FestivalChange):
    name: Title


class OneEvent(Body):
    tournament: Name = Field(description="Its slug")


def create(body: NewFestival) -> Festival:
    stem = lookups.slug_from(body.name) or "festival"
    scoring = body.applied_to(USUAL_SCORING)
    details = {"name": body.name, "description": body.description, "scoring": scoring}
    festival, is_new = Festival.objects.get_or_create(slug=stem, defaults=details)
    if is_new:
        return festival
    return Festival.objects.create(slug=f"{stem}-{secrets.token_hex(3)}", **details)


def change(festival: Festival, body: FestivalChange) -> Festival:
    for name in body.model_fields_set & {"name", "description"}:
        setattr(festival, name, getattr(body, name))
    festival.scoring = body.applied_to(Scoring.model_validate(festival.scoring))
    festival.save()
    return festival


def add_event(festival: Festival, slug: str) -> Tournament:
    tournament = lookups.lock(slug)
    if tournament.festival and tournament.festival != festival:
        message = _("{event} is in {festival}. Take it out of that first.")
        raise Refused(message.format(event=tournament.name, festival=tournament.festival.name))
    Tournament.objects.filter(pk=tournament.pk).update(festival=festival)
    return tournament


def remove_event(festival: Festival, slug: str) -> Tournament:
    tournament = lookups.lock(slug)
    festival.tournaments.filter(pk=tournament.pk).update(festival=None)
    return tournament
