"""What merging and erasing share: finding a player's records, locking them, and republishing."""

from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import BigIntegerField, Case, F, ManyToOneRel, Q, QuerySet, When

from accounts.callers import Caller
from accounts.models import StoredAnswer
from common import transactions
from common.bulk import batches
from players import directory
from tables import time_and_random
from tournaments.desk.commands import sign_ups
from tournaments.desk.commands.sign_ups import OneSignUp
from tournaments.log import runner
from tournaments.log.run import Run
from tournaments.models import Entry, Player, SignUp, Tournament
from tournaments.state import wakeups

STILL_WATCHED = timedelta(days=1)  # after its finish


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
    theirs = Q(pk__in=tournaments_of(*players).values("pk"))
    lock_tournaments(theirs)
    _lock_every("leagues.League")
    for player in sorted(players, key=lambda player: player.pk):
        directory.lock(player)
    lock_tournaments(theirs)  # they may have entered another meanwhile


def lock_tournaments(which: Q) -> None:
    if connection.features.has_select_for_update:  # SQLite has one writer
        rows = Tournament.objects.filter(which).select_for_update(no_key=True)
        list(rows.order_by("id").values_list("pk"))


def republish(caller: Caller, tournament_ids: Collection[int], player: Player) -> None:
    """Raise the versions, so that every screen and phone fetches the player's new name.

    A regular has hundreds of tournaments that are long over. Those are raised together, and the
    worker tells any screen that still shows one.
    """
    for ids in batches(sorted(tournament_ids)):
        tournaments = Tournament.objects.filter(pk__in=ids).order_by("id")
        long_over = Q(finished_at__lt=time_and_random.now() - STILL_WATCHED)
        for tournament in tournaments.exclude(long_over):
            _republish_at_once(caller, tournament, player)
        if old := list(tournaments.filter(long_over).values_list("pk", flat=True)):
            raised = F("version") + 1
            # A name is no part of a report's line, which so stays true.
            summary = Case(
                When(summary_version=F("version"), then=raised),
                default=0,
                output_field=BigIntegerField(),
            )
            Tournament.objects.filter(pk__in=old).update(version=raised, summary_version=summary)
            time_and_random.after_commit(partial(wakeups.publish_again, old))


def _republish_at_once(caller: Caller, tournament: Tournament, player: Player) -> None:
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
