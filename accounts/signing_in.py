"""Limits on passwords. django-axes counts one name at one address, and these count the rest.

A browser that has signed in under a name is counted by itself from then on, so nobody else's
guesses, even from the same Wi-Fi, lock its owner out.
"""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest, HttpResponse

from accounts.actors import digest
from accounts.guesses import Allowance, address_of
from accounts.models import new_secret

FROM_ONE_ADDRESS = Allowance("passwords from one address", 60)
FOR_ONE_NAME = Allowance("passwords for one name", 30)
KNOWN_FOR = timedelta(days=365)


class SignInForm(AuthenticationForm):
    def clean_username(self) -> str:
        """Django gives its limit to the browser alone, and a longer name breaks the look-up."""
        name: str = self.cleaned_data["username"]
        MaxLengthValidator(self.username_field.max_length)(name)
        return name


def must_wait(request: HttpRequest, name: str) -> bool:
    if _known_browser(request, name):
        return False
    return FROM_ONE_ADDRESS.is_spent(address_of(request)) or FOR_ONE_NAME.is_spent(_plain(name))


def failed(request: HttpRequest, name: str) -> None:
    FROM_ONE_ADDRESS.spend(address_of(request), new_secret())
    FOR_ONE_NAME.spend(_plain(name), new_secret())


def remember_browser(response: HttpResponse, name: str) -> None:
    response.set_signed_cookie(
        _cookie(name),
        new_secret(),
        max_age=KNOWN_FOR,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def counted_as(request: HttpRequest, name: str) -> str:
    return f"{_plain(name)} {_known_browser(request, name)}".strip()


def _known_browser(request: HttpRequest, name: str) -> str:
    return request.get_signed_cookie(_cookie(name), default="", max_age=KNOWN_FOR) or ""


def _cookie(name: str) -> str:
    return f"shuffleup_known_{digest(_plain(name))[:32]}"


def _plain(name: str) -> str:
    """Every spelling of a name shares one count, since each would sign in."""
    return name.upper().casefold()
