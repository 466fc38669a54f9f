"""Limits on wrong guesses, counted in the database so that all web processes share them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.errors import error
from accounts.models import Guess
from engine.translation import gettext as _

COUNTS_FOR = timedelta(minutes=5)
REFUSALS = (401, 403, 404)
WRONG_SECRET = "shuffleup.wrong_secret"


class TooManyGuesses(Exception):
    def __str__(self) -> str:
        return _("Too many wrong tries. Wait five minutes.")


@dataclass(frozen=True, slots=True)
class Allowance:
    """How many wrong guesses somebody may make in five minutes.

    A repeated guess counts once, so a screen that keeps retrying a dead link is not locked out.
    """

    name: str
    most: int

    def is_spent(self, who: str) -> bool:
        return self._recent_guesses(who).count() >= self.most

    def spend(self, who: str, guess: str) -> None:
        if not self._recent_guesses(who).filter(digest=self._digest(guess)).exists():
            Guess.objects.create(counter=self._digest(who), digest=self._digest(guess))

    def _recent_guesses(self, who: str) -> QuerySet[Guess]:
        recent = Guess.objects.filter(made_at__gt=timezone.now() - COUNTS_FOR)
        return recent.filter(counter=self._digest(who))

    def _digest(self, text: str) -> str:
        return salted_hmac(self.name, text.encode(errors="replace"), algorithm="sha256").hexdigest()


SECRETS = Allowance("links and tokens from one address", 200)


def address_of(request: HttpRequest) -> str:
    """Behind a trusted proxy, uvicorn has already set REMOTE_ADDR from X-Forwarded-For."""
    return client_address(request.META.get("REMOTE_ADDR", ""))


def client_address(host: str) -> str:
    """The address under which a client's guesses are counted and its requests are queued."""
    try:
        address = ip_address(host.partition("%")[0])
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, IPv6Address):  # one subscriber has a whole /64 to choose from
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False).network_address)
    return str(address)


def note_wrong_guess(request: HttpRequest, secret: str) -> None:
    """Note a wrong guess. `limit_guesses` counts it later, since the view may be read-only."""
    if secret:
        request.META[WRONG_SECRET] = secret


def limit_guesses(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Only a refusal becomes a 429, so valid links still work beside a guesser on one Wi-Fi."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if secret := request.META.get(WRONG_SECRET):
            with suppress(DatabaseError):  # a full disk must not turn a refusal into a fault
                if not SECRETS.is_spent(address := address_of(request)):
                    SECRETS.spend(address, secret)
                elif response.status_code in REFUSALS:
                    message = _("That link or token does not work, and too many have been tried.")
                    response = error(request, 429, message)
        if response.status_code == 429:
            response.setdefault("Retry-After", str(COUNTS_FOR.seconds))
        return response

    return middleware
