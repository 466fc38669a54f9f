"""Erasing a player: their personal details leave the database, and their results stay.

`typed_text.py` blanks their name in what staff have typed, `titles.py` takes it out of titles and
addresses, and `scrubbing.py` clears the old bytes out of SQLite's file.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.callers import Caller
from accounts.models import NEXT_REVISION, Role, StoredAnswer, User, new_secret
from common import transactions
from engine.refusal import Refused
from engine.translation import all_of
from engine.translation import gettext as _
from players import bars, directory
from tournaments.identity import access, player_records, record_names, scrubbing, titles, typed_text
from tournaments.identity.duplicates import has_namesakes
from tournaments.identity.mentions import Mentions
from tournaments.identity.typed_text import Blanking, TypedText
from tournaments.models import (
    Player,
    SignUp,
    Ticket,
    Tournament,
)
from tournaments.models.sign_ups import SignUpQuerySet
from tournaments.state import player_balances

IN_FLIGHT = timedelta(seconds=transactions.SILENT_SECONDS)  # the longest that a command stays open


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


@dataclass
class Search:
    """Where the player is mentioned. This reads every text, so it comes before any lock."""

    player: Player
    keep: Collection[str]

    def __post_init__(self) -> None:
        self.began, self.details = timezone.now(), directory.details_of(self.player)
        self.versions = dict(Tournament.objects.values_list("pk", "version"))
        self.plan = Erasure(self.player, self.keep)
        self.is_in_titles = bool(self.plan.title_changes)
        typed = _typed_text(self.player)
        self.blankings = [
            *typed.in_the_house(),
            *typed.in_tournaments(Tournament.objects.all()),
            *typed.in_answers(StoredAnswer.objects.all()),
        ]

    def with_the_latest(self, typed: TypedText) -> list[Blanking]:
        """Add the mentions that commands have stored since the search began."""
        versions = Tournament.objects.values_list("pk", "version")
        changed = [pk for pk, version in versions if self.versions.get(pk) != version]
        answers = StoredAnswer.objects.filter(created_at__gte=self.began - IN_FLIGHT)
        return [
            *self.blankings,
            *typed.in_tournaments(Tournament.objects.filter(pk__in=changed)),
            *typed.in_answers(answers),
        ]


def search(player: Player, keep: Collection[str] = ()) -> Search:
    """The first step of erasing. `keep` has the words of their name that stay in titles."""
    with transactions.reading():
        return Search(player, keep)


def erase(caller: Caller, found: Search) -> Player:
    caller.actor.require(Role.DIRECTOR)
    player, keep = found.player, found.keep
    with transactions.refusing_when_busy(), transaction.atomic():
        player_records.lock_players(player)
        if found.details != directory.details_of(player):
            found = Search(player, keep)
        # A title that has the name may have been changed or copied since the search.
        plan = Erasure(player, keep) if found.is_in_titles else found.plan
        if reasons := plan.obstacles:
            raise Refused(" ".join(reasons))
        typed = _typed_text(player)
        retitled = {change.tournament for change in plan.title_changes if change.tournament}
        player_records.lock_tournaments(
            Q(pk__in=retitled) | Q(pk__in=[each.tournament_id for each in typed.sign_ups])
        )
        player_records.remove_sign_ups(caller, list(_sign_ups_of(player).open()))
        mentioned_in = typed_text.apply(found.with_the_latest(typed))
        if plan.title_changes:  # which were read before those locks and that blanking
            titles.apply(titles.Titles(player, keep).changes)
        _forget_details(player, typed.sign_ups)
        access.shut_out(player)
        player_records.republish(caller, {*typed.attended, *mentioned_in, *retitled}, player)
        scrubbing.scrub_after_commit()
    return player


def _typed_text(player: Player) -> TypedText:
    sign_ups = list(_sign_ups_of(player).order_by("tournament"))
    attended = set(player_records.tournaments_of(player).values_list("pk", flat=True))
    return TypedText(player, sign_ups, attended | {each.tournament_id for each in sign_ups})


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
    balances = player_balances.unsettled(player)
    for tournament in (
        Tournament.objects.filter(pk__in=balances).only("name", "currency", "locale").order_by("id")
    ):
        balance = balances[tournament.pk]
        message = (
            _("They are owed {amount} from {event}.")
            if balance > 0
            else _("They owe {amount} for {event}.")
        )
        yield message.format(amount=tournament.money(abs(balance)), event=tournament.name)
    for ticket in Ticket.objects.filter(won_by__player=player):
        if not ticket.spent:
            yield _("Their ticket {code} has not been used.").format(code=ticket.code)
    for sign_up in _sign_ups_of(player).open():
        message = _("They lose their place on the list for {event}.")
        yield message.format(event=sign_up.tournament.name)


def _describe_title_changes(changes: list[titles.Change]) -> Iterator[str]:
    message = _("The {thing} “{old}” becomes “{new}”.")
    yield from dict.fromkeys(
        message.format(thing=record_names.one(change.model), old=change.old, new=change.new)
        for change in changes
        if isinstance(change.new, str) and change.field not in ("slug", "text")
    )
    if moving := [change.old for change in changes if change.field == "slug"]:
        more = [_("{count:,} more").format(count=len(moving) - 3)] if moving[3:] else []
        message = _("These addresses change, and links to them stop working: {addresses}.")
        yield message.format(addresses=all_of(moving[:3] + more))


def _staff_accounts_kept(player: Player) -> Iterator[str]:
    mentions = Mentions.unambiguous(player)
    for name in User.objects.values_list("username", flat=True):
        if mentions.blanked(name) != name:
            yield _("The staff account {name} keeps its name.").format(name=name)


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
    # So that importing an old file again does not bring the name back.
    directory.remember((player, alias) for alias in directory.aliases_of(player))
    for name in directory.DETAILS:
        setattr(player, name, "")
    player.name = _("Erased player {number}").format(number=player.pk)
    player.namesake, player.erased_at = 1, timezone.now()
    directory.with_search_keys(
        player
    ).name_key = ""  # so that no name typed at the desk can mean them
    player.save()
    for records in (player.bars, player.mail_consents, player.letters):
        records.all().delete()
    player_records.update_stored_answers(player.pk, player)
    for sign_up in sign_ups:
        SignUp.objects.filter(pk=sign_up.pk).update(
            name=player.name,
            email="",
            stranger="",
            secret=new_secret(),
            access_revision=NEXT_REVISION,
        )
