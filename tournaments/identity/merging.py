"""Making one player of two."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.callers import Caller
from accounts.models import Role
from common import transactions
from engine.refusal import Invalid, Refused
from players import bars, directory
from tournaments.identity import traces
from tournaments.identity.commands.merges import SharedTournament, join_entries
from tournaments.log import runner
from tournaments.models import Entry, Penalty, Player, SignUp, Ticket, Tournament

LONGEST_NOTES = 4000

# Apps that keep their own records of players add to these, to have their say on a merge.
MORE_OBSTACLES: list[Callable[["Merge"], Iterator[str]]] = []
MORE_WARNINGS: list[Callable[["Merge"], Iterator[str]]] = []


@dataclass
class Merge:
    """What merging would do. It writes nothing."""

    kept: Player
    duplicate: Player
    take: Collection[str] = ()  # details on which the duplicate is right

    def __post_init__(self) -> None:
        if self.kept == self.duplicate:
            raise Invalid(_("Choose two different players."))

    @property
    def details(self) -> dict[str, str]:
        own, other = directory.details_of(self.kept), directory.details_of(self.duplicate)
        chosen = {
            name: (other[name] or value) if name in self.take else (value or other[name])
            for name, value in own.items()
        }
        notes = dict.fromkeys(filter(None, (own["notes"], other["notes"])))
        return chosen | {"notes": "\n".join(notes)}

    @property
    def moves(self) -> dict[str, int]:
        """How many of each kind of record go to the player who is kept."""
        kinds = [rows for _key, rows in traces.rows_of(self.duplicate)]
        kinds.append(Ticket.objects.filter(won_by__player=self.duplicate))
        kinds.append(Penalty.objects.filter(entry__player=self.duplicate))
        words = {Entry: _("entries"), SignUp: _("sign-ups"), Penalty: _("penalties")}
        return {
            words.get(rows.model, str(rows.model._meta.verbose_name_plural)): count
            for rows in kinds
            if (count := rows.count())
        }

    @cached_property
    def shared(self) -> list[SharedTournament]:
        both = Tournament.objects.filter(entries__player=self.kept).filter(
            entries__player=self.duplicate
        )
        either = Q(player=self.kept) | Q(player=self.duplicate)
        return [
            SharedTournament(each, list(each.entries.filter(either).order_by("id")))
            for each in both.distinct().order_by("id")
        ]

    @property
    def obstacles(self) -> list[str]:
        found = [each.obstacle for each in self.shared if each.obstacle]
        if self.kept.erased_at or self.duplicate.erased_at:
            found.append(_("A player who has been erased cannot be merged."))
        if len(self.details["notes"]) > LONGEST_NOTES:
            said = _("Together their notes are over {most:,} characters. Shorten them first.")
            found.append(said.format(most=LONGEST_NOTES))
        return found + [said for check in MORE_OBSTACLES for said in check(self)]

    @property
    def warnings(self) -> list[str]:
        barred = bars.of([self.kept, self.duplicate]).values()
        kept = [f"{bar.sentence} {_('The bar stays after the merge.')}" for bar in barred]
        shared = [said for each in self.shared for said in each.warnings()]
        return kept + shared + [said for check in MORE_WARNINGS for said in check(self)]


def merge(caller: Caller, kept: Player, duplicate: Player, take: Collection[str] = ()) -> Player:
    """Give the kept player all that was the duplicate's, and delete the duplicate."""
    caller.actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy(), transaction.atomic():
        traces.hold(kept, duplicate)
        plan, was_called = Merge(kept, duplicate, take), kept.label
        if obstacles := plan.obstacles:
            raise Refused(" ".join(obstacles))
        changed = set(traces.tournaments_of(duplicate))
        _repoint(duplicate, kept)
        _take_details(plan)
        for each in plan.shared:
            if each.are_re_entries:
                runner.run_as_system(
                    each.tournament.slug, partial(join_entries, each.entries), caller
                )
        traces.take_off_the_list(caller, list(_spare_sign_ups(kept, changed)))
        for tournament in changed if kept.label == was_called else traces.tournaments_of(kept):
            traces.republish(caller, tournament, kept)
    return kept


def _repoint(duplicate: Player, kept: Player) -> None:
    for key, rows in traces.rows_of(duplicate):
        try:
            rows.update(**{key: kept})
        except IntegrityError:
            said = _("Both have {records} of which one player can have only one. Remove one first.")
            raise Refused(said.format(records=rows.model._meta.verbose_name_plural)) from None


def _take_details(plan: Merge) -> None:
    kept, duplicate, gone = plan.kept, plan.duplicate, plan.duplicate.pk
    key = directory.name_key(plan.details["name"])
    # Of two namesakes the lower number is kept. No other player's changes: it may be on a slip.
    namesake = min(each.namesake for each in (kept, duplicate) if each.name_key == key)
    for name, value in plan.details.items():
        setattr(kept, name, value)
    kept.namesake, kept.created_at = namesake, min(kept.created_at, duplicate.created_at)
    directory.indexed(kept).save()
    Player.objects.filter(pk=gone).delete()
    own = SignUp.objects.filter(Q(player=kept) | Q(entry__player=kept))
    own.update(name=kept.short_label)
    traces.restate_answers(gone, kept)


def _spare_sign_ups(player: Player, tournaments: Collection[Tournament]) -> Iterator[SignUp]:
    """A player waits once in a flight, in their best place, and not at all once seated."""
    served = set(player.entries.still_in().values_list("stint__flight", flat=True))
    waiting = SignUp.objects.waiting().filter(player=player, tournament__in=tournaments)
    for each in waiting.order_by(F("queued").asc(nulls_last=True), "id"):
        if each.flight_id in served:
            yield each
        served.add(each.flight_id)
