"""The worker's round: finding the flights with news, and telling those who listen."""

import logging
from datetime import datetime, timedelta
from itertools import chain

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from common.bulk import batches
from common.transactions import reading
from tournaments.alerts import push
from tournaments.alerts.news import RECENT, News
from tournaments.invitations import mailing
from tournaments.models import Event, Flight, SignUp, Subscription
from tournaments.state.lookups import find, find_cached_by_flight
from tournaments.state.standings import Standings
from tournaments.state.waiting import WaitingList

logger = logging.getLogger(__name__)

LIST_WATCHED_FOR = timedelta(hours=1)  # after a command, so that a short outage loses no news


def tell_everyone() -> None:
    now = timezone.now()
    while not push.expired.empty():
        Subscription.objects.filter(endpoint=push.expired.get()).delete()
    for flight_id in _lively_flights(now).values_list("pk", flat=True):
        try:
            _tell(Standings(find_cached_by_flight(pk=flight_id), now))
        except Exception:
            logger.exception("Could not send the alerts of the flight with id %s.", flight_id)


def forget_finished() -> None:
    a_day_ago = timezone.now() - timedelta(days=1)
    Subscription.objects.filter(flight__tournament__finished_at__lt=a_day_ago).delete()


def _lively_flights(now: datetime) -> QuerySet[Flight]:
    """Those whose clock is running, or in which something has happened lately."""
    latest = Event.objects.filter(
        tournament=OuterRef("tournament"), sequence=OuterRef("tournament__last_sequence")
    )
    lately = Exists(latest.filter(at__gt=now - LIST_WATCHED_FOR))
    is_over = Q(tournament__finished_at__lt=now - RECENT) & ~Q(room__delayed_until__gt=now - RECENT)
    flights = Flight.objects.filter(void=False, tournament__archived=False).exclude(is_over)
    return flights.filter(Q(seen_at__isnull=False) | lately)


def _tell(standings: Standings) -> None:
    news, seated = News(standings), _newly_seated(standings)
    if settings.MAIL_IS_ON and seated:
        mailing.queue_news_of_seats(standings, seated)
    if settings.PUSH_IS_ON and Subscription.objects.exists():
        for message, browsers in chain(*map(news.of_a_seat, seated), news.not_yet_told()):
            push.send(message, browsers)


def _newly_seated(standings: Standings) -> list[SignUp]:
    """Those who had no seat at the last look, and have one now. Each is returned only once."""
    with reading():  # or a change halfway through could give somebody a seat that is not there
        tournament = find(standings.tournament.address)
        line = WaitingList(Standings(tournament, standings.now)).line
        coming = dict(tournament.flight.sign_ups.coming().values_list("pk", "awaits_news"))
    seated = {pk for pk, (_position, has_seat) in line.items() if has_seat}
    for batch in batches(pk for pk, awaits in coming.items() if not (awaits or pk in seated)):
        SignUp.objects.filter(pk__in=batch).update(awaits_news=True)
    return [
        SignUp.objects.get(pk=pk)
        for pk in seated
        if coming[pk] and SignUp.objects.filter(pk=pk, awaits_news=True).update(awaits_news=False)
    ]
