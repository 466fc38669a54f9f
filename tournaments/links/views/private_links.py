"""Opening a private link. Each view stores the link's secret in a cookie, and redirects."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import guesses
from accounts.views.sign_in import ask_to_switch
from common.failures import Missing
from engine.translation import gettext as _
from tournaments.links import passes
from tournaments.models import Entry, Tournament
from tournaments.state import audience


@never_cache
def open_player_link(request: HttpRequest, secret: str) -> HttpResponse:
    entry = Entry.objects.filter(secret=secret).select_related("tournament").first()
    if entry is None:
        guesses.note_wrong_guess(request, secret)
        raise Http404
    tournament = entry.tournament
    onward = reverse("player", args=[tournament.slug])
    current = audience.own_entry(request, tournament)
    other = (
        tournament.entries.exclude(number=entry.number).filter(pk=current.id).first()
        if current
        else None
    )
    if other and request.method != "POST":
        warning = _("If you switch, it no longer follows {name}’s seat.").format(name=other.label)
        return ask_to_switch(request, other.label, entry.label, warning, onward)
    response = redirect(onward)
    if other:
        passes.forget(request, response)
    audience.give_pass(response, "player", tournament, secret)
    passes.remember(request, response, entry, picked=False, switch=bool(other))
    return response


@never_cache
def open_pass(request: HttpRequest, secret: str) -> HttpResponse:
    """Move a lasting pass to this phone. A home screen's icon opens it too."""
    wanted, held = audience.pass_with(secret), audience.lasting_pass(request)
    response = redirect("me")
    if wanted is None:
        guesses.note_wrong_guess(request, secret)
        if held:
            return response
        raise Missing(_("This pass does not work any more. Ask the staff for a new one."))
    is_another_s = held is not None and held.player != wanted.player
    if held and is_another_s and request.method != "POST":
        warning = _("If you switch, it is no longer known as {name}.").format(
            name=held.player.label
        )
        return ask_to_switch(
            request, held.player.label, wanted.player.label, warning, reverse("me")
        )
    if is_another_s or (wanted.proven and not (held and held.proven)):
        passes.forget(request, response)  # a picked name would otherwise outrank the pass
    elif held:
        return response
    passes.keep(response, wanted)
    return response


@never_cache
def open_invitation(request: HttpRequest, secret: str, page: str) -> HttpResponse:
    return _let_in(
        request, Tournament.objects.filter(watch_secret=secret).first(), "watch", secret, page
    )


@never_cache
def open_room_code(request: HttpRequest, secret: str) -> HttpResponse:
    tournament = Tournament.objects.filter(room_secret=secret, room_code=True).first()
    response = _let_in(request, tournament, "room", secret, "pick")
    audience.mark_device(request, response)
    return response


def _let_in(
    request: HttpRequest, tournament: Tournament | None, kind: str, secret: str, page: str
) -> HttpResponse:
    if tournament is None:
        guesses.note_wrong_guess(request, secret)
        raise Http404
    query = request.GET.copy()
    asked = query.pop("flight", [""])[0]
    flight = next(
        (option for option in tournament.all_flights if str(option.pk) == asked), tournament.flight
    )
    response = redirect(reverse(page, args=[flight.address], query=query or None))
    audience.give_pass(response, kind, tournament, secret)
    return response
