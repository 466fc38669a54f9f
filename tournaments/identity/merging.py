"""Merging two players of the directory into one."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.utils.functional import cached_property

from accounts.callers import Caller
from accounts.models import Role
from common import transactions
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from players import bars, directory
from tournaments.identity import player_records, record_names
from tournaments.identity.commands.joined_entries import SharedTournament, join_entries
from tournaments.log import results, runner
from tournaments.models import (
    Alias,
    Entry,
    Letter,
    Penalty,
    Player,
    ResultLine,
    SignUp,
    Ticket,
    Tournament,
)
from tournaments.state import lookups

LONGEST_NOTES = 4000

# Other apps that keep records of players append checks here, to refuse a merge or warn about it.
MORE_OBSTACLES: list[Callable[["Merge"], Iterator[str]]] = []
MORE_WARNINGS: list[Callable[["Merge"], Iterator[str]]] = []
BEFORE_MERGING: list[Callable[["Merge"], None]] = []


@dataclass
class Merge:
    """A preview of what merging would do. It writes nothing."""

    kept: Player
    duplicate: Player
    take: Collection[str] = ()  # the details to take from the duplicate

    def __post_init__(self) -> None:
        if self.kept == self.duplicate:
            raise Invalid(_("Choose two different players."))

    @property
    def details(self) -> dict[str, str]:
        """The kept player's details after the merge. Blanks are filled from the other player."""
        kept, duplicate = directory.details_of(self.kept), directory.details_of(self.duplicate)
        chosen = {
            name: (duplicate[name] or value) if name in self.take else (value or duplicate[name])
            for name, value in kept.items()
        }
        notes = dict.fromkeys(filter(None, (kept["notes"], duplicate["notes"])))
        return chosen | {"notes": "\n".join(notes)}

    @property
    def moves(self) -> dict[str, int]:
        """How many of each kind of record go to the player who is kept."""
        records = player_records.rows_of(self.duplicate)
        kinds = [rows for _key, rows in records if rows.model not in (Alias, Letter, ResultLine)]
        kinds.append(Ticket.objects.filter(won_by__player=self.duplicate))
        kinds.append(Penalty.objects.filter(entry__player=self.duplicate))
        labels = {Entry: _("entries"), SignUp: _("sign-ups"), Penalty: _("penalties")}
        return {
            labels.get(rows.model, record_names.several(rows.model)): count
            for rows in kinds
            if (count := rows.count())
        }

    @cached_property
    def shared(self) -> list[SharedTournament]:
        kept, duplicate = (
            each.entries.values("tournament") for each in (self.kept, self.duplicate)
        )
        both = Tournament.objects.filter(pk__in=duplicate).filter(pk__in=kept)
        either = Q(player=self.kept) | Q(player=self.duplicate)
        return [
            SharedTournament(tournament, list(tournament.entries.filter(either).order_by("id")))
            for tournament in both.order_by("id")
        ]

    @property
    def obstacles(self) -> list[str]:
        obstacles = [shared.obstacle for shared in self.shared if shared.obstacle]
        if self.kept.erased_at or self.duplicate.erased_at:
            obstacles.append(_("A player who has been erased cannot be merged."))
        if len(self.details["notes"]) > LONGEST_NOTES:
            message = _("Together their notes are over {most:,} characters. Shorten them first.")
            obstacles.append(message.format(most=LONGEST_NOTES))
        return obstacles + [message for check in MORE_OBSTACLES for message in check(self)]

    @property
    def warnings(self) -> list[str]:
        barred = bars.by_player([self.kept, self.duplicate]).values()
        about_bars = [f"{bar.sentence} {_('The bar stays after the merge.')}" for bar in barred]
        shared = [warning for tournament in self.shared for warning in tournament.warnings()]
        return about_bars + shared + [warning for check in MORE_WARNINGS for warning in check(self)]


def merge(caller: Caller, kept: Player, duplicate: Player, take: Collection[str] = ()) -> Player:
    """Move all the duplicate's records to the kept player, and delete the duplicate."""
    caller.actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy(), transaction.atomic():
        player_records.lock_players(kept, duplicate)
        plan, old_label = Merge(kept, duplicate, take), kept.label
        if obstacles := plan.obstacles:
            raise Refused(" ".join(obstacles))
        changed = set(player_records.tournaments_of(duplicate).values_list("pk", flat=True))
        for prepare in BEFORE_MERGING:
            prepare(plan)
        _repoint(duplicate, kept)
        _merge_details(plan)
        for shared in plan.shared:
            if shared.can_be_joined:
                runner.run_as_system(
                    shared.tournament.slug, partial(join_entries, shared.entries), caller
                )
        player_records.remove_sign_ups(caller, list(_spare_sign_ups(kept, changed)))
        for shared in plan.shared:
            if (tournament := lookups.find(shared.tournament.slug)).finished_at:
                results.store(tournament)  # their two lines become one
        if kept.label != old_label:
            changed = set(player_records.tournaments_of(kept).values_list("pk", flat=True))
        player_records.republish(caller, changed, kept)
    return kept


def _repoint(duplicate: Player, kept: Player) -> None:
    """Point every foreign key to the duplicate at the kept player."""
    for key, rows in player_records.rows_of(duplicate):
        try:
            rows.update(**{key: kept})
        except IntegrityError:
            message = _(
                "Both have {records} of which one player can have only one. Remove one first."
            )
            raise Refused(message.format(records=record_names.several(rows.model))) from None


def _merge_details(plan: Merge) -> None:
    """Save the merged details on the kept player, and delete the duplicate."""
    kept, duplicate, duplicate_id = plan.kept, plan.duplicate, plan.duplicate.pk
    directory.remember(
        (kept, key) for old in (kept, duplicate) for key in directory.aliases_of(old)
    )
    key = directory.name_key(plan.details["name"])
    # Keep the lower namesake number. Other namesakes keep theirs, which may be printed on slips.
    namesake = min(player.namesake for player in (kept, duplicate) if player.name_key == key)
    for name, value in plan.details.items():
        setattr(kept, name, value)
    kept.namesake, kept.created_at = namesake, min(kept.created_at, duplicate.created_at)
    directory.with_search_keys(kept).save()
    Player.objects.filter(pk=duplicate_id).delete()
    sign_ups = SignUp.objects.filter(Q(player=kept) | Q(entry__player=kept))
    sign_ups.update(name=kept.short_label)
    player_records.update_stored_answers(duplicate_id, kept)


def _spare_sign_ups(player: Player, tournaments: Collection[int]) -> Iterator[SignUp]:
    """The sign-ups to remove: all but the best in each flight, and all where the player is in."""
    flights_covered = set(player.entries.still_in().values_list("stint__flight", flat=True))
    waiting = SignUp.objects.open().filter(player=player, tournament__in=tournaments)
    for sign_up in waiting.order_by(F("queued").asc(nulls_last=True), "id"):
        if sign_up.flight_id in flights_covered:
            yield sign_up
        flights_covered.add(sign_up.flight_id)
