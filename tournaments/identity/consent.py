"""Whether a player has agreed to invitations by mail."""

from django.core.validators import validate_email
from django.db import transaction
from django.utils import timezone

from engine.refusal import Invalid
from engine.translation import gettext as _
from players import directory
from tournaments.models import MailConsent, Player


def of(player: Player) -> MailConsent | None:
    return player.mail_consents.filter(ended_at=None, email__iexact=player.email).first()


@transaction.atomic
def change(player: Player, agrees: bool, language: str = "") -> None:
    """`language` is the player's own, if it is they who are agreeing."""
    directory.check_not_erased(directory.lock(player))
    if not agrees:
        player.mail_consents.filter(ended_at=None).update(ended_at=timezone.now())
    elif not player.email:
        raise Invalid(_("Give an email address first."))
    elif of(player) is None:
        validate_email(player.email)
        player.mail_consents.create(email=player.email, language=language)
    elif language:
        player.mail_consents.filter(ended_at=None).update(language=language)
