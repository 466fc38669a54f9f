"""What staff do with TVs. A link for one tournament reaches only the TVs that are sent to it."""

from itertools import count

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.actors import Actor
from accounts.models import Role
from common import failures
from engine.refusal import Invalid
from engine.translation import gettext as _
from screens import codes
from screens.bodies import SHOWS, Pairing, TvSettings
from screens.models import LOBBY, STANDINGS, Tv
from tournaments.models import Flight
from tournaments.state import lookups

NOT_YOURS = gettext_lazy("That TV has been forgotten, or is not one of yours.")


def visible_to(actor: Actor) -> QuerySet[Tv]:
    actor.require(Role.FLOOR, scope=actor.scope)
    tvs = Tv.objects.order_by("id").prefetch_related("flight__tournament")
    return tvs.filter(flight__tournament__slug=actor.tournament_slug) if actor.scope else tvs


def pair(actor: Actor, pairing: Pairing) -> Tv:
    """Pair a TV, even one that is paired already: knowing its code proves that you can see it."""
    actor.require(Role.FLOOR, scope=actor.scope)
    device = codes.redeem(pairing.code)
    tv = Tv.objects.filter(device=device).first() or Tv(device=device, name=_unused_name())
    tv.flight, tv.show, tv.table, tv.seen_at = None, "clock", None, timezone.now()
    return _apply(actor, tv, pairing)


def change(actor: Actor, tv_id: int, settings: TvSettings) -> Tv:
    return _apply(actor, _lock(actor, tv_id), settings)


def forget(actor: Actor, tv_id: int) -> str:
    tv = _lock(actor, tv_id)
    tv.delete()
    return _("{tv} is forgotten, and shows a code again.").format(tv=tv.name)


def sentence_for(tv: Tv) -> str:
    if not tv.path:
        return _("{tv} is waiting for something to show.").format(tv=tv.name)
    template = (
        _("{tv} now shows {shown}.") if tv.is_on else _("{tv} will show {shown} when it is on.")
    )
    return template.format(tv=tv.name, shown=showing(tv))


def showing(tv: Tv) -> str:
    what = f"{SHOWS[tv.show]} {tv.table or ''}".strip()
    return f"{tv.tournament.title} · {what}" if tv.tournament else what


def _lock(actor: Actor, tv_id: int) -> Tv:
    if tv := visible_to(actor).select_for_update(of=["self"]).filter(pk=tv_id).first():
        return tv
    raise failures.Missing(str(NOT_YOURS))


def _apply(actor: Actor, tv: Tv, settings: TvSettings) -> Tv:
    # A TV that moves from the lobby display to a tournament shows the clock, unless told otherwise.
    default_show = "clock" if settings.tournament and tv.show == LOBBY else tv.show
    tv.name, tv.show = settings.name or tv.name, settings.show or default_show
    if tv.show == LOBBY and not actor.scope:
        tv.flight = None
    elif address := settings.tournament or (tv.flight is None and actor.scope):
        tv.flight = _flight(actor, address)
    if not tv.path and (settings.show or isinstance(settings, Pairing)):
        raise Invalid(_("Choose a tournament for it to show, or else the lobby display."))
    if tv.show == STANDINGS and tv.flight and not tv.season:
        if settings.show:
            raise Invalid(_("That tournament is in no public league, so it has no standings."))
        tv.show = "clock"
    if "table" in settings.model_fields_set:
        tv.table = settings.table
    if tv.show != "table":
        tv.table = None
    tv.sent_at, tv.sent_by_the_house = timezone.now(), not actor.scope
    tv.save()
    codes.withdraw(tv.device)
    return tv


def _flight(actor: Actor, address: str) -> Flight:
    actor.require_scope(address)
    try:
        return lookups.find(address).flight
    except Http404 as missing:
        raise Invalid(str(missing)) from None


def _unused_name() -> str:
    taken = set(Tv.objects.values_list("name", flat=True))
    names = (_("TV {number}").format(number=number) for number in count(1))
    return next(name for name in names if name not in taken)
