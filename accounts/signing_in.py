"""Limits on guessing passwords.

django-axes limits the tries for one name from one address. This module adds a limit for each
address and a limit for each name.

Once a browser has signed in under a name, its tries are counted separately. Other people's guesses,
even from the same Wi-Fi, then cannot lock its owner out.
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
        """Django checks the length only in the browser, and a longer name breaks the look-up."""
        name: str = self.cleaned_data["username"]
        MaxLengthValidator(self.username_field.max_length)(name)
        return name


def must_wait(request: HttpRequest, name: str) -> bool:
    if _browser_id(request, name):
        return False
    return FROM_ONE_ADDRESS.is_spent(address_of(request)) or FOR_ONE_NAME.is_spent(_fold_case(name))


def count_failure(request: HttpRequest, name: str) -> None:
    FROM_ONE_ADDRESS.spend(address_of(request), new_secret())
    FOR_ONE_NAME.spend(_fold_case(name), new_secret())


def remember_browser(response: HttpResponse, name: str) -> None:
    response.set_signed_cookie(
        _cookie_name(name),
        new_secret(),
        max_age=KNOWN_FOR,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def axes_username(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """The name under which django-axes counts failed tries."""
    name = (credentials or {}).get("username") or request.POST.get("username", "")
    return f"{_fold_case(name)} {_browser_id(request, name)}".strip()


def _browser_id(request: HttpRequest, name: str) -> str:
    return request.get_signed_cookie(_cookie_name(name), default="", max_age=KNOWN_FOR) or ""


def _cookie_name(name: str) -> str:
    return f"shuffleup_known_{digest(_fold_case(name))[:32]}"


def _fold_case(name: str) -> str:
    """Signing in ignores case, so every capitalisation of a name shares one count."""
    return name.upper().casefold()
