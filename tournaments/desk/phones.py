"""What a request tells of the phone that sent it."""

from django.http import HttpRequest

from accounts import guesses
from tournaments.desk.commands.replies import Phone
from tournaments.models import Tournament
from tournaments.state import audience


def phone_of(request: HttpRequest, tournament: Tournament, secret: str = "") -> Phone:
    return Phone(
        secret or audience.pass_for(request, audience.sign_up_kind(tournament.flight), tournament),
        audience.lasting_pass(request),
        guesses.address_of(request),
        audience.has_invitation(request, tournament),
    )
