"""Mailing the invitation and the reminder to regulars who agreed to it, once each.

A Letter is queued under the tournament's lock, and marked as sent before it is handed over. So a
crash can lose one mail, and can never send one twice.
"""

import logging
import smtplib
import time
from datetime import datetime, timedelta
from threading import Lock

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation

from accounts.actors import SYSTEM
from common import transactions
from engine.refusal import Refused
from engine.translation import gettext as _
from players import bars
from tournaments.desk import sign_up_matching
from tournaments.desk.regulars import Regulars
from tournaments.identity import consent
from tournaments.invitations import wording
from tournaments.models import Flight, Letter, MailConsent, Player, Reply, SignUp, Tournament
from tournaments.setup.commands.settings import SettingsChanged, TournamentCreated
from tournaments.state import audience, lookups
from tournaments.state.standings import Standings
from tournaments.state.waiting import WaitingList

logger = logging.getLogger(__name__)

AHEAD = {Letter.Kind.INVITATION: timedelta(days=7), Letter.Kind.REMINDER: timedelta(days=1)}
SETTLES_FOR = timedelta(minutes=15)  # after a change of settings, since more may follow
REMINDER_GAP = timedelta(hours=12)  # nobody is reminded sooner after their invitation
LONGEST_RUN = 10  # seconds

_sending = Lock()  # a slow mail server may hold only one of the worker's threads


def regulars(standings: Standings) -> list[Player]:
    """Whom an invitation is for: anyone who agreed, or if it is unlisted, only its own regulars."""
    agreed = MailConsent.objects.filter(ended_at=None, email__iexact=F("player__email"))
    players = Player.objects.filter(pk__in=agreed.values("player"))
    if not standings.tournament.public:
        earlier = Regulars(standings, SYSTEM).related
        played = Q(entries__tournament__in=earlier, entries__void=False)
        players = players.filter(
            played
            | Q(
                pk__in=standings.tournament.sign_ups.filter(removed=False, by_phone=False).values(
                    "player"
                )
            )
        )
    listed = list(players.distinct().order_by("id"))
    barred = bars.by_player(listed, standings.tournament.date_at(standings.now))
    return [player for player in listed if player.pk not in barred]


def to_mail(standings: Standings, kind: Letter.Kind) -> list[Player]:
    """The regulars who have not had this mail, and still have a use for it.

    Somebody who has chosen a flight is reminded of that one. The rest get one mail for them all.
    """
    tournament, players = standings.tournament, regulars(standings)
    lately = Q(kind=Letter.Kind.INVITATION, queued_at__gt=standings.now - REMINDER_GAP)
    letters = Letter.objects.filter(Q(kind=kind) | lately, flight__tournament=tournament)
    had = set(letters.values_list("player", flat=True))
    answers = {flight: _answers(flight, players) for flight in tournament.all_flights}
    wanted = {player.pk for player in players}.difference(had, *answers.values())
    if kind is Letter.Kind.REMINDER:
        had_here = letters.filter(flight=tournament.flight).values_list("player", flat=True)
        coming = {pk for pk, answer in answers[tournament.flight].items() if answer != Reply.OUT}
        wanted |= coming.difference(had_here)
    return [player for player in players if player.pk in wanted]


def _answers(flight: Flight, players: list[Player]) -> dict[int, str]:
    """By player id. An entry counts as In."""
    replies = zip(players, sign_up_matching.of_players(flight, players), strict=True)
    entered = flight.stints.filter(entry__void=False).values_list("entry__player", flat=True)
    given = {
        player.pk: reply.answer
        for player, reply in replies
        if reply and not reply.is_a_strangers_out
    }
    return given | dict.fromkeys(filter(None, entered), Reply.IN)


def queue(address: str, kind: Letter.Kind) -> int:
    """Queue this mail for everyone who has not had it, and return how many that is."""
    if not settings.MAIL_IS_ON:
        raise Refused(_("This server sends no mail. It needs EMAIL_URL and SHUFFLEUP_URL."))
    with transactions.refusing_when_busy(), transaction.atomic():
        standings = Standings(lookups.lock(address))
        if not _is_to_come(standings.tournament):
            raise Refused(_("This tournament has started, or is off."))
        letters = [
            Letter(flight=standings.tournament.flight, player=player, kind=kind)
            for player in to_mail(standings, kind)
        ]
        return len(Letter.objects.bulk_create(letters))


def queue_news_of_seats(standings: Standings, seated: list[SignUp]) -> None:
    flight, players = standings.tournament.flight, regulars(standings)
    for player, reply in zip(players, sign_up_matching.of_players(flight, players), strict=True):
        if reply in seated:
            Letter.objects.create(flight=flight, player=player, kind=Letter.Kind.SEAT)


def due_at(tournament: Tournament, kind: Letter.Kind) -> datetime | None:
    """From when this mail goes by itself, or None if it does not."""
    start = tournament.scheduled_at
    wanted = tournament.self_registration and tournament.mail_regulars and _is_to_come(tournament)
    if not (wanted and start and tournament.flight.day == 1):
        return None
    changes = tournament.events.filter(kind__in=(TournamentCreated.kind, SettingsChanged.kind))
    return max(start - AHEAD[kind], changes.latest("sequence").at + SETTLES_FOR)


def queue_what_is_due() -> None:
    now = timezone.now()
    for flight in _starting_soon(now) if settings.MAIL_IS_ON else ():
        standings = Standings(flight.tournament.in_flight(flight.pk), now)
        for kind in AHEAD:
            due = due_at(standings.tournament, kind)
            if due and due <= now and to_mail(standings, kind):
                queue(flight.address, kind)


def send_some() -> None:
    """Send queued mail for a few seconds. If the server cannot be reached, the rest waits."""
    queued = Letter.objects.filter(state=Letter.State.QUEUED).order_by("id")
    if not (queued.exists() and _sending.acquire(blocking=False)):
        return
    until = time.monotonic() + LONGEST_RUN
    try:
        with mail.get_connection() as server:
            for letter in queued.select_related("player", "flight__tournament")[:500]:
                if time.monotonic() < until:
                    _send(letter, server)
    except OSError as error:  # which every error of smtplib is
        logger.warning("Could not send mail, and will try again: %s", type(error).__name__)
    finally:
        _sending.release()


def _send(letter: Letter, server: BaseEmailBackend) -> None:
    row = Letter.objects.filter(pk=letter.pk)
    if not row.filter(state=Letter.State.QUEUED).update(state=Letter.State.SENT):
        return  # another worker has it
    tournament = letter.flight.tournament.in_flight(letter.flight_id)
    agreed = consent.of(letter.player)
    if not (agreed and _is_to_come(tournament) and _still_holds(letter, tournament)):
        row.update(state=Letter.State.DROPPED)
        return
    try:
        with translation.override(agreed.language or tournament.language):
            server.send_messages([_message(letter, tournament, agreed)])
    except (ValueError, smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError) as error:
        row.update(state=Letter.State.QUEUED if _is_temporary(error) else Letter.State.REFUSED)
    except OSError:
        row.update(state=Letter.State.QUEUED)
        raise


def _still_holds(letter: Letter, tournament: Tournament) -> bool:
    if letter.kind != Letter.Kind.SEAT:
        return True
    reply = sign_up_matching.of_player(tournament.flight, letter.player)
    return reply is not None and WaitingList(Standings(tournament)).place_of(reply).has_seat


def _is_temporary(error: Exception) -> bool:
    """SMTP asks for another try with a code from 400 to 499."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code < 500 for code, _text in error.recipients.values())
    return isinstance(error, smtplib.SMTPDataError) and error.smtp_code < 500


def _message(letter: Letter, tournament: Tournament, agreed: MailConsent) -> mail.EmailMessage:
    link = settings.PUBLIC_URL + audience.poster_invitation(tournament)
    unsubscribe = settings.PUBLIC_URL + agreed.get_absolute_url()
    match letter.kind:
        case Letter.Kind.INVITATION:
            subject, text = _("Invitation: {name}"), wording.invitation(tournament, link)
        case Letter.Kind.REMINDER:
            subject, text = _("Reminder: {name}"), wording.reminder(Standings(tournament), link)
        case _other:
            subject, text = _("You have a seat: {name}"), wording.seat_is_free(tournament, link)
    footer = _("You agreed to these mails. To stop them: {link}").format(link=unsubscribe)
    return mail.EmailMessage(
        subject.format(name=tournament.title),
        f"{text}\n\n-- \n{footer}\n",
        to=[letter.player.email],
        headers={  # RFC 8058, for a mail app's own Unsubscribe button
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )


def _starting_soon(now: datetime) -> QuerySet[Flight]:
    week = (now, now + AHEAD[Letter.Kind.INVITATION])
    soon = Q(letter="a", tournament__starts_at__range=week) | Q(starts_at__range=week)
    return Flight.objects.filter(soon, day=1, void=False, tournament__self_registration=True)


def _is_to_come(tournament: Tournament) -> bool:
    return not (tournament.archived or tournament.finished_at or tournament.flight.clock_started)
