"""Limits on wrong guesses, counted in the database so that every web process sees the same."""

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
from django.utils.translation import gettext as _

from accounts.errors import error
from accounts.models import Guess

COUNTS_FOR = timedelta(minutes=5)
REFUSALS = (401, 403, 404)
WRONG_SECRET = "shuffleup.wrong_secret"


class TooManyGuesses(Exception):
    def __str__(self) -> str:
        return _("Too many wrong tries. Wait five minutes.")


@dataclass(frozen=True, slots=True)
class Allowance:
    """Each different guess counts once, so a screen that retries a dead link uses up nothing."""

    name: str
    most: int

    def is_spent(self, who: str) -> bool:
        return self._of(who).count() >= self.most

    def spend(self, who: str, guess: str) -> None:
        if not self._of(who).filter(digest=self._hide(guess)).exists():
            Guess.objects.create(counter=self._hide(who), digest=self._hide(guess))

    def _of(self, who: str) -> QuerySet[Guess]:
        recent = Guess.objects.filter(made_at__gt=timezone.now() - COUNTS_FOR)
        return recent.filter(counter=self._hide(who))

    def _hide(self, text: str) -> str:
        return salted_hmac(self.name, text.encode(errors="replace"), algorithm="sha256").hexdigest()


SECRETS = Allowance("links and tokens from one address", 200)


def address_of(request: HttpRequest) -> str:
    """The server has already put a trusted proxy's X-Forwarded-For in its place."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", "").partition("%")[0])
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, IPv6Address):  # one subscriber has a whole /64 to choose from
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False).network_address)
    return str(address)


def wrong(request: HttpRequest, secret: str) -> None:
    """It is counted once the view has left its transaction, which may be read-only."""
    if secret:
        request.META[WRONG_SECRET] = secret


def limit_guesses(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Only a refusal is ever replaced, so good links work beside a guesser on the same Wi-Fi."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if secret := request.META.get(WRONG_SECRET):
            with suppress(DatabaseError):  # a full disk must not turn a refusal into a fault
                if not SECRETS.is_spent(address := address_of(request)):
                    SECRETS.spend(address, secret)
                elif response.status_code in REFUSALS:
                    said = _("That link or token does not work, and too many have been tried.")
                    response = error(request, 429, said)
        if response.status_code == 429:
            response.setdefault("Retry-After", str(COUNTS_FOR.seconds))
        return response

    return middleware
