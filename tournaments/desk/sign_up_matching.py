"""Telling which sign-up on a flight's list is a person's."""

from collections import defaultdict
from collections.abc import Sequence

from players import directory
from tournaments.models import Flight, Player, SignUp, Use

OUT_LAST = ("answer", "id")  # "in", "maybe" and "out" sort in that order


def of_players(flight: Flight, players: Sequence[Player | None]) -> list[SignUp | None]:
    """Each player's open sign-up, if they have one. It holds a seat until their entry uses it."""
    if not (flight.tournament.uses(Use.SIGN_UPS) and any(players)):
        return [None] * len(players)
    by_player: dict[int, SignUp] = {}
    by_name = defaultdict(list)
    for sign_up in flight.sign_ups.open().order_by(*OUT_LAST):
        if sign_up.player_id:
            by_player.setdefault(sign_up.player_id, sign_up)
        else:
            by_name[directory.name_key(sign_up.name)].append(sign_up)

    def take(player: Player) -> SignUp | None:
        if player.pk in by_player:
            return by_player[player.pk]
        for sign_up in (namesakes := by_name[player.name_key]):
            if len({sign_up.email.casefold(), player.email.casefold()} - {""}) < 2:
                namesakes.remove(sign_up)
                return sign_up
        return None

    return [take(player) if player else None for player in players]


def of_player(flight: Flight, player: Player | None) -> SignUp | None:
    return of_players(flight, [player])[0]


def called(flight: Flight, name: str) -> SignUp | None:
    """The open sign-up that goes by this name, or is for a player who does."""
    key = directory.name_key(name)
    for pk, listed, players_key in (
        flight.sign_ups.open().order_by(*OUT_LAST).values_list("pk", "name", "player__name_key")
    ):
        if key in (directory.name_key(listed), players_key):
            return SignUp.objects.get(pk=pk)
    return None
