"""The pairing codes that TVs show. Anybody can ask for one, so they are capped and expire."""

import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts.actors import Actor
from accounts.guesses import Allowance, TooManyGuesses
from engine.refusal import Invalid
from engine.translation import gettext as _
from screens.models import Code

# No characters that look alike from across a room, and no vowels, so that no code spells a word.
ALPHABET = "CFHJKMNPRTWXY3479"
LENGTH = 6
SHOWN_FOR = timedelta(minutes=10)
GOOD_FOR = timedelta(minutes=12)  # longer, since somebody may be typing a code as it changes
MOST_CODES = 500
WRONG_CODES = Allowance("TV codes from one member of staff", 10)


class NotShown(Invalid):
    """A well-formed code that no TV is showing. It counts as a wrong guess."""


def on_screen(device: str) -> Code | None:
    return _younger_than(SHOWN_FOR).filter(device=device).order_by("id").last()


@transaction.atomic
def issue(device: str, address: str = "", asked_for: bool = False) -> Code:
    """Make a code for a device.

    At the cap, the IP address with the most codes loses its oldest, so a flood from one address
    cannot take a code from a TV elsewhere.
    """
    Code.objects.exclude(pk__in=_younger_than(GOOD_FOR)).delete()
    if Code.objects.count() >= MOST_CODES:
        counts = Code.objects.values_list("address").annotate(count=Count("id"))
        busiest, _count = counts.order_by("-count")[0]
        Code.objects.filter(pk__in=Code.objects.filter(address=busiest).order_by("id")[:1]).delete()
    details = {
        "device": device,
        "address": address,
        "made_at": timezone.now(),
        "asked_for": asked_for,
    }
    while True:
        text = "".join(secrets.choice(ALPHABET) for _position in range(LENGTH))
        code, is_new = Code.objects.get_or_create(text=text, defaults=details)
        if is_new:
            return code


def redeem(typed: str) -> str:
    """Use up a code, and return the device that was showing it."""
    text = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    if len(text) != LENGTH:
        raise Invalid(_("A TV pairing code has {count} letters and digits.").format(count=LENGTH))
    if strange := next((letter for letter in text if letter not in ALPHABET), None):
        raise Invalid(_("No code has “{letter}” in it. Look again.").format(letter=strange))
    code = _younger_than(GOOD_FOR).filter(text=text).first()
    # If two people type the code at once, only the one whose delete succeeds gets the TV.
    if code is None or not code.delete()[0]:
        raise NotShown(
            _("No TV is showing {code}. Codes change, so type the one that is on it now.").format(
                code=text
            )
        )
    return code.device


@contextmanager
def limiting_guesses(actor: Actor) -> Iterator[None]:
    """Count wrong codes. Use this outside the transaction, or the count would be rolled back."""
    if WRONG_CODES.is_spent(actor.ref):
        raise TooManyGuesses
    try:
        yield
    except NotShown as wrong:
        WRONG_CODES.spend(actor.ref, str(wrong))
        raise


def withdraw(device: str) -> None:
    Code.objects.filter(device=device).delete()


def _younger_than(age: timedelta) -> QuerySet[Code]:
    return Code.objects.filter(made_at__gt=timezone.now() - age)
