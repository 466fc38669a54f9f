"""An event's page before it starts, which is also what its invitation opens."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import guesses
from common.transactions import reading
from tournaments.desk.views.joining import reply_card
from tournaments.invitations.wording import Billing
from tournaments.models import Tournament
from tournaments.pages import cards, players_list
from tournaments.setup.views.structure_table import structure_table
from tournaments.state import audience
from tournaments.web.visits import Visit, public_page


@public_page
def front_page(visit: Visit) -> HttpResponse:
    """The poster until play begins, and from then on the clock and the players."""
    return _front_page(visit, reverse("poster-picture", args=[visit.tournament.address]))


@public_page
def picture(visit: Visit) -> HttpResponse:
    translation.activate(visit.tournament.language)  # a chat app fetches it for everybody
    return HttpResponse(cards.poster(visit.tournament), "image/png")


@require_safe
@never_cache
def invitation(request: HttpRequest, secret: str, as_picture: bool = False) -> HttpResponse:
    """It does not redirect as other links do, since a chat app keeps no cookie for its preview."""
    with reading():
        tournament = Tournament.objects.filter(watch_secret=secret).first()
        if tournament is None:
            guesses.note_wrong_guess(request, secret)
            raise Http404
        asked = Visit(request, tournament).number("flight")
        visit = Visit(request, tournament := tournament.in_flight(asked or tournament.flight.pk))
        if as_picture:
            translation.activate(tournament.language)
            return HttpResponse(cards.poster(tournament), "image/png")
        query = {"flight": asked} if asked else None
        with tournament.as_written_here():
            response = _front_page(visit, reverse("invitation-picture", args=[secret], query=query))
    if audience.pass_for(request, "watch", tournament) != secret:
        audience.give_pass(response, "watch", tournament, secret)
    return response


def _front_page(visit: Visit, picture_path: str) -> HttpResponse:
    tournament, field = visit.tournament, visit.standings.field
    context: dict[str, Any] = players_list.context(visit) | {
        "billing": Billing(tournament),
        "picture": picture_path,
    }
    has_begun = tournament.flight.clock_started or field.left < field.entries or field.bags
    if has_begun or tournament.finished_at or tournament.flight.day > 1:
        return visit.show("pages/follow", tab="follow", **context)
    context |= reply_card(visit) | structure_table(tournament.levels)
    return visit.show(
        "pages/poster", tab="follow", is_poster=True, starts_at=tournament.scheduled_at, **context
    )
