"""The short codes. Anyone can have one made, so they are few and do not last."""

import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.guesses import Allowance, TooManyGuesses
from engine.refusal import Invalid
from screens.models import Code

# None that passes for another across a room, and no vowels to spell anything with.
ALPHABET = "CFHJKMNPRTWXY3479"
LENGTH = 6
SHOWN_FOR = timedelta(minutes=10)
GOOD_FOR = timedelta(minutes=12)  # somebody may be typing it as it changes
MOST_CODES = 500
WRONG_CODES = Allowance("TV codes from one member of staff", 10)


class NotShown(Invalid):
    """It could be a code, but is no TV's."""


def on_screen(device: str) -> Code | None:
    return _younger_than(SHOWN_FOR).filter(device=device).order_by("id").last()


@transaction.atomic
def issue(device: str, address: str = "", asked_for: bool = False) -> Code:
    """If there are too many, the address with the most loses its oldest, and not a TV elsewhere."""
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
        text = "".join(secrets.choice(ALPHABET) for _each in range(LENGTH))
        code, is_new = Code.objects.get_or_create(text=text, defaults=details)
        if is_new:
            return code


def redeem(typed: str) -> str:
    """The device that shows this code, which is then used up."""
    text = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    if len(text) != LENGTH:
        raise Invalid(_("A TV’s code has {count} letters and digits.").format(count=LENGTH))
    if strange := next((each for each in text if each not in ALPHABET), None):
        raise Invalid(_("No code has “{letter}” in it. Look again.").format(letter=strange))
    code = _younger_than(GOOD_FOR).filter(text=text).first()
    # Of two people who type it at once, one deletes it.
    if code is None or not code.delete()[0]:
        raise NotShown(
            _("No TV is showing {code}. Codes change, so type the one that is on it now.").format(
                code=text
            )
        )
    return code.device


@contextmanager
def guessing(actor: Actor) -> Iterator[None]:
    """Goes around the transaction, or the count would be rolled back with it."""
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
