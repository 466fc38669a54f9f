"""The invitation and the reminder as the host gets them: the text, and how its mailing stands."""

from collections import Counter
from datetime import datetime
from typing import Self

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from pydantic import BaseModel, Field

from live.addresses import shareable
from tournaments.invitations import mailing, wording
from tournaments.models import Letter
from tournaments.state import audience
from tournaments.state.standings import Standings


class Text(BaseModel):
    kind: Letter.Kind
    text: str = Field(description="Ready to paste into a chat. Its link opens an unlisted event")
    to_mail: int = Field(description="Regulars who agreed to mail, and have not had this one")
    mails_at: datetime | None = Field(description="From when it is mailed by itself, if it is")
    queued: int
    sent: int
    refused: int = Field(description="By the mail server")

    @classmethod
    def both(cls, request: HttpRequest, standings: Standings) -> list[Self]:
        tournament = standings.tournament
        link = shareable(request, audience.poster_invitation(tournament))
        letters = Counter(tournament.flight.letters.values_list("kind", "state"))
        with translation.override(tournament.language):  # they are for the whole club
            texts = {
                Letter.Kind.INVITATION: wording.invitation(tournament, link),
                Letter.Kind.REMINDER: wording.reminder(standings, link),
            }
        return [
            cls(
                kind=kind,
                text=text,
                to_mail=len(mailing.to_mail(standings, kind)) if settings.MAIL_IS_ON else 0,
                mails_at=mailing.due_at(tournament, kind) if settings.MAIL_IS_ON else None,
                queued=letters[kind, Letter.State.QUEUED],
                sent=letters[kind, Letter.State.SENT],
                refused=letters[kind, Letter.State.REFUSED],
            )
            for kind, text in texts.items()
        ]
