"""Giving a player a pass, and shutting out every phone that is known as them."""

from collections import defaultdict
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from accounts.callers import Caller
from accounts.models import NEXT_REVISION, new_secret
from common import bulk, transactions
from players import directory
from tables.models import DealtIn, Occupant
from tournaments.identity import player_records
from tournaments.links.commands import player_links
from tournaments.log import runner
from tournaments.log.body import OneEntry
from tournaments.log.run import Run
from tournaments.models import Entry, Pass, Player, SignUp, Subscription


@transaction.atomic
def give_pass(player: Player) -> Pass:
    """The proven pass that staff hand over. It is the same one until it is revoked."""
    directory.check_not_erased(directory.lock(player))
    return player.passes.filter(entry=None).first() or player.passes.create(proven=True)


def revoke_passes(caller: Caller, player: Player) -> None:
    """End the player's passes. Their links are replaced too, since a link would give a new pass."""

    def replace_link(entry_id: int, run: Run) -> None:
        player_links.replace_link.as_step(run, OneEntry(entry_id=entry_id))

    with transactions.refusing_when_busy(), transaction.atomic():
        player_records.lock_players(player)
        playing = player.entries.still_in().filter(tournament__finished_at=None)
        for entry in playing.select_related("tournament", "stint"):
            # By its command, so that a dealt seat is freed and open pages are told.
            address = entry.tournament.in_flight(entry.flight_id).address
            runner.run_as_system(address, partial(replace_link, entry.pk), caller)
        shut_out(player)


def shut_out(player: Player) -> None:
    """Replace the player's private links, and end their passes and alerts."""
    secrets: dict[str, str] = defaultdict(new_secret)  # a re-entry shares its first entry's link
    old = player.entries.values_list("secret", "pk")
    bulk.set_values(Entry, ["secret"], [(secrets[secret], pk) for secret, pk in old])
    player.entries.update(picked_by="", access_revision=NEXT_REVISION)
    theirs = player.entries.filter(
        tournament=OuterRef("flight__tournament"), number=OuterRef("number")
    )
    Subscription.objects.filter(Exists(theirs)).delete()
    seats = Occupant.objects.filter(stint__entry__player=player)
    DealtIn.objects.filter(occupant__in=seats).update(device="")
    seats.update(devices=[], access_revision=NEXT_REVISION)
    sign_ups = SignUp.objects.filter(Q(player=player) | Q(entry__player=player))
    player_links.replace_links_of(sign_ups)
    Subscription.objects.filter(sign_up__in=sign_ups).delete()
    player.passes.all().delete()
