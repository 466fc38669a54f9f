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
    """The alternates in order.

    As many count as called as there are free seats. Being called is not stored, so a bust calls the
    next alternate with no further command.
    """
    queue = standings.tournament.flight.sign_ups.alternates()[:most]
    return [
        Waiting(sign_up, position, _is_called(standings, position))
        for position, sign_up in enumerate(queue, 1)
    ]


def unconfirmed(standings: Standings) -> list[Waiting]:
    sign_ups = standings.tournament.flight.sign_ups.waiting().filter(queued=None).order_by("id")
    return [Waiting(sign_up, None, False) for sign_up in sign_ups]


def place_of(standings: Standings, sign_up: SignUp) -> Waiting:
    if not sign_up.queued:
        return Waiting(sign_up, None, False)
    queue = standings.tournament.flight.sign_ups.alternates()
    position = queue.filter(queued__lte=sign_up.queued).count()
    return Waiting(sign_up, position, _is_called(standings, position))


def _is_called(standings: Standings, position: int) -> bool:
    free = standings.free_seats
    return standings.tournament.flight.phase is Phase.OPEN and (free is None or position <= free)
