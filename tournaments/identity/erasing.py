"""Erasing a player: their personal details leave the database, and their results stay.

`typed_text.py` blanks their name in what staff have typed, `titles.py` takes it out of titles and
addresses, and `scrubbing.py` clears the old bytes out of SQLite's file.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.callers import Caller
from accounts.models import NEXT_REVISION, Role, User, new_secret
from common import transactions
from engine.refusal import Refused
from players import bars, directory
from tables.models import DealtIn, Occupant
from tournaments.identity import player_records, scrubbing, titles
from tournaments.identity.duplicates import has_namesakes
from tournaments.identity.mentions import Mentions
from tournaments.identity.typed_text import blank_mentions
from tournaments.models import (
    Player,
    SignUp,
    Ticket,
    Tournament,
)
from tournaments.models.sign_ups import SignUpQuerySet
from tournaments.state import lookups, statements
from tournaments.state.standings import Standings


@dataclass
class Erasure:
    """A preview of what erasing would do. It writes nothing."""

    player: Player
    keep: Collection[str] = ()  # words of the player's name that stay in titles

    @property
    def title_changes(self) -> list[titles.Change]:
        return self._titles.changes

    @property
    def doubtful_words(self) -> list[str]:
        """The words that could go in `keep`, including any that are there already."""
        if self.player.erased_at:
            return []
        return (titles.Titles(self.player) if self.keep else self._titles).doubtful_words()

    @property
    def obstacles(self) -> list[str]:
        if self.player.erased_at:
            return [_("This player has been erased already.")]
        playing = self.player.entries.still_in().filter(tournament__finished_at=None)
        message = _("{name} is still in {event}. Wait until they are out, or unregister them.")
        still_in = [
            message.format(name=self.player.label, event=name)
            for name in playing.values_list("tournament__name", flat=True)
        ]
        return still_in or list(_addresses_in_use(self.title_changes))

    @property
    def warnings(self) -> list[str]:
        return [
            *_unfinished_business(self.player),
            *_describe_title_changes(self.title_changes),
            *_staff_accounts_kept(self.player),
        ]

    @cached_property
    def _titles(self) -> titles.Titles:
        return titles.Titles(self.player, self.keep)


def erase(caller: Caller, player: Player, keep: Collection[str] = ()) -> Player:
    """Erase the player, except for the words of their name in `keep`, which stay in titles."""
    caller.actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy(), transaction.atomic():
        player_records.lock_players(player)
        plan = Erasure(player, keep)
        if reasons := plan.obstacles:
            raise Refused(" ".join(reasons))
        sign_ups = list(_sign_ups_of(player).order_by("tournament"))
        attended = set(player_records.tournaments_of(player))
        attended |= {lookups.lock(sign_up.tournament.slug) for sign_up in sign_ups}
        retitled = _lock_tournaments(plan.title_changes)
        player_records.remove_sign_ups(caller, list(_sign_ups_of(player).waiting()))
        mentioned_in = blank_mentions(player, sign_ups, attended)
        # The plan's values may be stale: they were read before those locks and that blanking.
        titles.apply(titles.Titles(player, keep).changes)
        _forget_details(player, sign_ups)
        _revoke_access(player)
        for pk in sorted(tournament.pk for tournament in attended | mentioned_in | retitled):
            # Read the tournament again, since its address may have changed.
            player_records.republish(caller, Tournament.objects.get(pk=pk), player)
        scrubbing.scrub_after_commit()
    return player


def _addresses_in_use(changes: list[titles.Change]) -> Iterator[str]:
    moving = [change.pk for change in changes if change.moves_a_tournament]
    running = Tournament.objects.filter(
        pk__in=moving, finished_at=None, archived=False, flights__clock_started=True
    )
    message = _(
        "{event} has their name in its address, which cannot change while it is being played. "
        "Wait until it finishes, or archive it."
    )
    return (message.format(event=tournament.name) for tournament in running.distinct())


def _unfinished_business(player: Player) -> Iterator[str]:
    """Bars, debts, tickets and sign-ups, which are hard to deal with once the name has gone."""
    if bars.by_player([player]):
        yield _("They are barred. Erasing ends the bar, and they could return as a new player.")
    for tournament in player_records.tournaments_of(player):
        standings = Standings(tournament)
        numbers = tournament.entries.filter(player=player).values_list("number", flat=True)
        for number in set(numbers):
            if balance := statements.statements(standings, number)[0].balance_minor:
                message = (
                    _("They are owed {amount} from {event}.")
                    if balance > 0
                    else _("They owe {amount} for {event}.")
                )
                yield message.format(amount=tournament.money(abs(balance)), event=tournament.name)
    for ticket in Ticket.objects.filter(won_by__player=player):
        if not ticket.spent:
            yield _("Their ticket {code} has not been used.").format(code=ticket.code)
    for sign_up in _sign_ups_of(player).waiting():
        message = _("They lose their place on the list for {event}.")
        yield message.format(event=sign_up.tournament.name)


def _describe_title_changes(changes: list[titles.Change]) -> Iterator[str]:
    message = _("The {thing} “{old}” becomes “{new}”.")
    yield from dict.fromkeys(
        message.format(thing=change.model._meta.verbose_name, old=change.old, new=change.new)
        for change in changes
        if isinstance(change.new, str) and change.field not in ("slug", "text")
    )
    if moving := [change.old for change in changes if change.field == "slug"]:
        more = _(" and {count} more").format(count=len(moving) - 3) if len(moving) > 3 else ""
        message = _("These addresses change, and links to them stop working: {addresses}.")
        yield message.format(addresses=", ".join(moving[:3]) + more)


def _staff_accounts_kept(player: Player) -> Iterator[str]:
    mentions = Mentions.unambiguous(player)
    for name in User.objects.values_list("username", flat=True):
        if mentions.blanked(name) != name:
            yield _("The staff account {name} keeps its name.").format(name=name)


def _lock_tournaments(changes: list[titles.Change]) -> set[Tournament]:
    """Lock and return the tournaments whose screens show any of these titles."""
    shown_in = Tournament.objects.filter(pk__in={change.tournament for change in changes})
    return {lookups.lock(tournament.slug) for tournament in shown_in.order_by("id")}


def _sign_ups_of(player: Player) -> SignUpQuerySet:
    """The player's sign-ups. Unconfirmed ones have no player yet, so match by name or email."""
    unconfirmed = SignUp.objects.filter(player=None, entry=None).values_list("pk", "name", "email")
    shares_a_name = has_namesakes(player)
    shares_an_email = Player.objects.filter(email__iexact=player.email).count() > 1

    def is_theirs(name: str, email: str) -> bool:
        named = directory.searchable(name) == directory.searchable(player.name)
        if email and player.email:
            return email.casefold() == player.email.casefold() and (named or not shares_an_email)
        return named and not shares_a_name

    matched = [pk for pk, name, email in unconfirmed if is_theirs(name, email)]
    return SignUp.objects.filter(Q(player=player) | Q(entry__player=player) | Q(pk__in=matched))


def _forget_details(player: Player, sign_ups: list[SignUp]) -> None:
    for name in directory.DETAILS:
        setattr(player, name, "")
    player.name = _("Erased player {number}").format(number=player.pk)
    player.namesake, player.erased_at = 1, timezone.now()
    directory.with_search_keys(
        player
    ).name_key = ""  # so that no name typed at the desk can mean them
    player.save()
    player.bars.all().delete()
    player_records.update_stored_answers(player.pk, player)
    for sign_up in sign_ups:
        SignUp.objects.filter(pk=sign_up.pk).update(
            name=player.name, email="", secret=new_secret(), access_revision=NEXT_REVISION
        )


def _revoke_access(player: Player) -> None:
    """Replace the player's private links, and shut out every phone that had access."""
    for old in set(player.entries.values_list("secret", flat=True)):
        player.entries.filter(secret=old).update(
            secret=new_secret(), picked_by="", access_revision=NEXT_REVISION
        )
    seats = Occupant.objects.filter(stint__entry__player=player)
    DealtIn.objects.filter(occupant__in=seats).update(device="")
    seats.update(devices=[], access_revision=NEXT_REVISION)
