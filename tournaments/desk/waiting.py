"""Who is waiting for a seat, and who has been called to one."""

from dataclasses import dataclass

from tournaments.models import Phase, SignUp
from tournaments.state.standings import Standings


@dataclass(frozen=True, slots=True)
class Waiting:
    sign_up: SignUp
    position: int | None  # among the alternates; None until the desk has confirmed them
    called: bool


def alternates(standings: Standings, most: int | None = None) -> list[Waiting]:
    """As many are called as there are free seats, so a bust calls the next by itself."""
    queue = standings.tournament.flight.sign_ups.alternates()[:most]
    return [Waiting(each, n, _is_called(standings, n)) for n, each in enumerate(queue, 1)]


def _is_called(standings: Standings, position: int) -> bool:
    free = standings.free_seats
    return standings.tournament.flight.phase is Phase.OPEN and (free is None or position <= free)


def unconfirmed(standings: Standings) -> list[Waiting]:
    found = standings.tournament.flight.sign_ups.waiting().filter(queued=None).order_by("id")
    return [Waiting(each, None, False) for each in found]


def place_of(standings: Standings, sign_up: SignUp) -> Waiting:
    if not sign_up.queued:
        return Waiting(sign_up, None, False)
    position = (
        standings.tournament.flight.sign_ups.alternates().filter(queued__lte=sign_up.queued).count()
    )
    return Waiting(sign_up, position, _is_called(standings, position))
