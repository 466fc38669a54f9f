"""Barring a player from every tournament, and lifting the bar."""

from datetime import date

from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel, Field

from accounts.actors import Actor
from accounts.models import Role
from common import transactions
from common.field_types import NO_EXTRA_FIELDS, Reason
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from players import bars, directory
from tournaments.models import Bar, Player


class BarTerms(BaseModel):
    model_config = NO_EXTRA_FIELDS

    reason: Reason = Field(description="Only staff see it")
    until: date | None = Field(default=None, description="Its last day. Null until it is lifted")


def bar(actor: Actor, player: Player, terms: BarTerms) -> Bar:
    """Bar the player, in place of any current bar. Their existing entries are left alone."""
    actor.require(Role.DIRECTOR)
    if not terms.reason:
        raise Invalid(_("Give a reason, so that the desk knows what to say."))
    if terms.until and terms.until < bars.earliest_today():
        raise Invalid(_("That day has passed. Leave it empty for a bar with no end."))
    with transactions.refusing_when_busy(), transaction.atomic():
        directory.check_not_erased(directory.lock(player))
        _lift_all(actor, player)
        return player.bars.create(reason=terms.reason, until=terms.until, made_by=actor.ref)


def lift(actor: Actor, player: Player) -> Player:
    actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy(), transaction.atomic():
        if not _lift_all(actor, directory.lock(player)):
            raise Refused(_("{name} is not barred.").format(name=player.label))
    return player


def _lift_all(actor: Actor, player: Player) -> int:
    current = bars.in_force().filter(player=player)
    return current.update(lifted_at=timezone.now(), lifted_by=actor.ref)
