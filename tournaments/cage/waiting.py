"""Who is waiting for a seat, and who has been called to one."""

from dataclasses import dataclass

from tournaments.models import SignUp
from tournaments.standings import Standings


@dataclass(frozen=True, slots=True)
class Waiting:
    sign_up: SignUp
    position: int | None  # among the alternates; None until the desk has confirmed them
    called: bool


def alternates(standings: Standings, most: int | None = None) -> list[Waiting]:
    """As many are called as there are free seats, so a bust calls the next by itself."""
    queue, free = standings.tournament.flight.sign_ups.alternates()[:most], standings.free_seats
    return [Waiting(each, n, free is None or n <= free) for n, each in enumerate(queue, 1)]


def unconfirmed(standings: Standings) -> list[Waiting]:
    found = standings.tournament.flight.sign_ups.waiting().filter(queued=None).order_by("id")
    return [Waiting(each, None, False) for each in found]


def place_of(standings: Standings, sign_up: SignUp) -> Waiting:
    if not sign_up.queued:
        return Waiting(sign_up, None, False)
    position = (
        standings.tournament.flight.sign_ups.alternates().filter(queued__lte=sign_up.queued).count()
    )
    return Waiting(
        sign_up, position, standings.free_seats is None or position <= standings.free_seats
    )
