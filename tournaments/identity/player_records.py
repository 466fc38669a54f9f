"""What merging and erasing share: finding a player's records, locking them, and republishing."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from django.apps import apps
from django.db.models import ManyToOneRel, Q, QuerySet

from accounts.callers import Caller
from accounts.models import StoredAnswer
from common import transactions
from players import directory
from tournaments.desk.commands import sign_ups
from tournaments.desk.commands.sign_ups import OneSignUp
from tournaments.log import runner
from tournaments.log.run import Run
from tournaments.models import Entry, Player, SignUp, Tournament
from tournaments.state import lookups


def rows_of(player: Player) -> Iterator[tuple[str, QuerySet[Any]]]:
    """For each foreign key to Player in any app: its name, and this player's rows."""
    # Not `related_objects`, which leaves out a key with no reverse name, such as a sign-up's.
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            key = relation.field
            yield key.name, key.model._base_manager.filter(**{key.name: player})


def tournaments_of(*players: Player) -> QuerySet[Tournament]:
    entered = Entry.objects.filter(player__in=players).values("tournament")
    signed_up = SignUp.objects.filter(player__in=players).values("tournament")
    return Tournament.objects.filter(Q(pk__in=entered) | Q(pk__in=signed_up)).order_by("id")


def lock_players(*players: Player) -> None:
    """Lock these players and everything that may name them, and read the players afresh.

    Locks are always taken in this order: recurring events, tournaments, leagues, players.
    """
    transactions.limit_lock_waits()
    _lock_every("schedule.Series")
    locked = {lookups.lock(tournament.slug).pk for tournament in tournaments_of(*players)}
    _lock_every("leagues.League")
    for player in sorted(players, key=lambda player: player.pk):
        directory.lock(player)
    for entered_meanwhile in tournaments_of(*players).exclude(pk__in=locked):
        lookups.lock(entered_meanwhile.slug)


def republish(caller: Caller, tournament: Tournament, player: Player) -> None:
    """Raise the version, so that every screen and phone fetches the player's new name."""

    def touch(run: Run) -> None:
        run.touched.add("directory")
        for entry in run.tournament.entries.filter(player=player).with_seats():
            run.touched.add(f"count:{entry.pk}")
            if entry.seat and entry.flight_id == run.flight.pk:
                run.tables.add(entry.seat.table)

    seated = tournament.entries.filter(player=player, stint__occupant__table__isnull=False)
    for flight_id in set(seated.values_list("stint__flight", flat=True)) or [0]:
        runner.run_as_system(tournament.in_flight(flight_id).address, touch, caller)


def remove_sign_ups(caller: Caller, waiting: Sequence[SignUp]) -> None:
    def remove(sign_up: SignUp, run: Run) -> None:
        sign_ups.remove_sign_up.as_step(run, OneSignUp(sign_up_id=sign_up.pk))

    for sign_up in waiting:
        runner.run_as_system(
            sign_up.tournament.in_flight(sign_up.flight_id).address,
            partial(remove, sign_up),
            caller,
        )


def update_stored_answers(player_id: int, player: Player) -> None:
    """Put the player's new details into the directory answers that were stored for retries."""
    for stored in StoredAnswer.objects.filter(answer__id=player_id, answer__has_key="nickname"):
        stored.answer |= directory.details_of(player) | {"id": player.pk}
        stored.save(update_fields=["answer"])


def _lock_every(label: str) -> None:
    """Lock all of a model's few rows. It is named by a string because its app imports this one."""
    rows = apps.get_model(label)._base_manager.select_for_update(no_key=True)
    list(rows.order_by("id").values_list("pk"))
