"""Taking a player's personal details out of the database, and leaving their results."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from django.db import transaction
from django.db.models import CharField, Q, QuerySet, TextField
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.callers import Caller
from accounts.models import NEXT_REVISION, Role, StoredAnswer, User, new_secret
from common import transactions
from engine.refusal import Refused
from players import bars, directory
from tables.models import DealtIn, DelayedFrame, Occupant
from tournaments.floor.commands.rulings import search_key_of
from tournaments.identity import scrubbing, titles, traces
from tournaments.identity.mentions import Mentions, is_poker_talk
from tournaments.log.facts import KINDS, kinds_where
from tournaments.models import (
    Call,
    Entry,
    Event,
    Flight,
    Look,
    Player,
    Ruling,
    SignUp,
    Ticket,
    Tournament,
    Upload,
)
from tournaments.models.sign_ups import SignUpQuerySet
from tournaments.state import lookups, statements
from tournaments.state.standings import Standings


def obstacles(player: Player, keep: Collection[str] = ()) -> list[str]:
    if player.erased_at:
        return [_("This player has been erased already.")]
    playing = player.entries.still_in().filter(tournament__finished_at=None)
    said = _("{name} is still in {event}. Wait until they are out, or unregister them.")
    found = [
        said.format(name=player.label, event=event)
        for event in playing.values_list("tournament__name", flat=True)
    ]
    return found or list(_addresses_in_use(_title_changes(player, keep)))


def _addresses_in_use(changes: list[titles.Change]) -> Iterator[str]:
    moving = [each.pk for each in changes if (each.model, each.field) == (Tournament, "slug")]
    running = Tournament.objects.filter(
        pk__in=moving, finished_at=None, archived=False, flights__clock_started=True
    )
    said = _(
        "{event} has their name in its address, which cannot change while it is being played. "
        "Wait until it finishes, or archive it."
    )
    return (said.format(event=each.name) for each in running.distinct())


def _title_changes(player: Player, keep: Collection[str]) -> list[titles.Change]:
    return titles.Titles(player, _anywhere(player, []), keep).changes()


def doubtful_words(player: Player) -> list[str]:
    return [] if player.erased_at else titles.Titles(player, _anywhere(player, [])).doubtful_words()


def warnings(player: Player, keep: Collection[str] = ()) -> Iterator[str]:
    """What would be hard to settle with someone whose name has gone."""
    if bars.of([player]):
        yield _("They are barred. Erasing ends the bar, and they could return as a new player.")
    for tournament in traces.tournaments_of(player):
        standings = Standings(tournament)
        own = tournament.entries.filter(player=player).values_list("number", flat=True)
        for number in set(own):
            if balance := statements.statements(standings, number)[0].balance_minor:
                said = (
                    _("They are owed {amount} from {event}.")
                    if balance > 0
                    else _("They owe {amount} for {event}.")
                )
                yield said.format(amount=tournament.money(abs(balance)), event=tournament.name)
    for ticket in Ticket.objects.filter(won_by__player=player):
        if not ticket.spent:
            yield _("Their ticket {code} has not been used.").format(code=ticket.code)
    for each in _sign_ups(player).waiting():
        yield _("They lose their place on the list for {event}.").format(event=each.tournament.name)
    changes = [each for each in _title_changes(player, keep) if each.field != "text"]
    renamed = (each for each in changes if isinstance(each.new, str) and each.field != "slug")
    said = _("The {thing} “{old}” becomes “{new}”.")
    yield from dict.fromkeys(
        said.format(thing=each.model._meta.verbose_name, old=each.old, new=each.new)
        for each in renamed
    )
    if moving := [each.old for each in changes if each.field == "slug"]:
        more = _(" and {count} more").format(count=len(moving) - 3) if len(moving) > 3 else ""
        said = _("These addresses change, and links to them stop working: {addresses}.")
        yield said.format(addresses=", ".join(moving[:3]) + more)
    anywhere = _anywhere(player, [])
    for name in User.objects.values_list("username", flat=True):
        if anywhere.blanked(name) != name:
            yield _("The staff account {name} keeps its name.").format(name=name)


def erase(caller: Caller, player: Player, keep: Collection[str] = ()) -> Player:
    """`keep` has words of their name that stay in the names of events and the like."""
    caller.actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy(), transaction.atomic():
        traces.hold(player)
        if found := obstacles(player, keep):
            raise Refused(" ".join(found))
        sign_ups = list(_sign_ups(player).order_by("tournament"))
        attended = set(traces.tournaments_of(player))
        attended |= {lookups.lock(each.tournament.slug) for each in sign_ups}
        traces.take_off_the_list(caller, list(_sign_ups(player).waiting()))
        mentioned_in = _blank_mentions(player, sign_ups, attended) | _blank_titles(player, keep)
        _forget_details(player, sign_ups)
        _shut_links(player)
        for pk in sorted(each.pk for each in attended | mentioned_in):
            traces.republish(caller, Tournament.objects.get(pk=pk), player)  # at its new address
        scrubbing.scrub_after_commit()
    return player


def _sign_ups(player: Player) -> SignUpQuerySet:
    """One from a phone is tied to nobody until the desk confirms it, so it is told by its text."""
    unconfirmed = SignUp.objects.filter(player=None, entry=None).values_list("pk", "name", "email")
    has_namesakes = _has_namesakes(player)
    shares_an_email = Player.objects.filter(email__iexact=player.email).count() > 1

    def is_theirs(name: str, email: str) -> bool:
        named = directory.searchable(name) == directory.searchable(player.name)
        if email and player.email:
            return email.casefold() == player.email.casefold() and (named or not shares_an_email)
        return named and not has_namesakes

    theirs = [pk for pk, name, email in unconfirmed if is_theirs(name, email)]
    return SignUp.objects.filter(Q(player=player) | Q(entry__player=player) | Q(pk__in=theirs))


def _has_namesakes(player: Player) -> bool:
    return Player.objects.filter(name_key=player.name_key).count() > 1


def _anywhere(player: Player, sign_ups: list[SignUp]) -> Mentions:
    """What can mean nobody else."""
    mentions = Mentions.by_contact(player, (each.email for each in sign_ups))
    is_unique = " " in player.name and not _has_namesakes(player)
    return mentions.and_names([player.name]) if is_unique else mentions


def _blank_titles(player: Player, keep: Collection[str]) -> set[Tournament]:
    """Returns the tournaments whose screens have changed."""
    shown_in = Tournament.objects.filter(
        pk__in={e.tournament for e in _title_changes(player, keep)}
    )
    locked = {lookups.lock(each.slug) for each in shown_in.order_by("id")}
    titles.apply(
        _title_changes(player, keep)
    )  # afresh, since a price may have changed before the lock
    return locked


def _blank_mentions(
    player: Player, sign_ups: list[SignUp], attended: set[Tournament]
) -> set[Tournament]:
    """Returns the other tournaments whose screens have changed."""
    names = {player.name, *(each.name for each in sign_ups)}
    anywhere = _anywhere(player, sign_ups)
    by_name = anywhere.and_names([player.label, *names])
    by_nickname = by_name.and_names([] if is_poker_talk(player.nickname) else [player.nickname])
    there = {}
    for tournament in attended:
        others = tournament.entries.exclude(player=player).exclude(player=None)
        their_names = set("".join(others.values_list("player__search_key", flat=True)).split())
        there[tournament.slug] = by_nickname.and_parts_of(names, their_names)
        _blank_typed_in(Tournament.objects.filter(pk=tournament.pk), there[tournament.slug])
        frames = DelayedFrame.objects.filter(table__room__in=tournament.flights.values("room"))
        _blank(frames, by_name, "state")
    for pk in _blank(Player.objects.exclude(pk=player.pk), anywhere, "notes"):
        traces.restate_answers(pk, Player.objects.get(pk=pk))
    for _key, rows in traces.rows_of(player):  # another app's, such as a league's adjustment
        if rows.model not in (Entry, SignUp):
            _blank(rows, by_nickname.and_parts_of(names, ()), *_prose_in(rows))
            _blank(rows.model._base_manager.all(), anywhere, *_prose_in(rows))
    _blank_answers(player, by_name, there)
    elsewhere = _blank_typed_in(Tournament.objects.exclude(slug__in=there), anywhere)
    return elsewhere | _blank_looks(anywhere)


def _blank_looks(mentions: Mentions) -> set[Tournament]:
    """Returns the tournaments whose screens have changed."""
    tickers = _blank(Look.objects.all(), mentions, "ticker")
    captions = _blank(Upload.objects.all(), mentions, "caption")
    changed = Q(look__in=tickers) | Q(look__uploads__in=captions)
    return set(Tournament.objects.filter(changed, finished_at=None))


def _blank_typed_in(tournaments: QuerySet[Tournament], mentions: Mentions) -> set[Tournament]:
    """Returns those whose screens have changed."""
    own = Q(tournament__in=tournaments)
    _blank(Call.objects.filter(own), mentions, "note")
    ruled = _blank(Ruling.objects.filter(own), mentions, "note", "decision")
    logged = _blank(Event.objects.filter(own).exclude(reason=""), mentions, "reason")
    for ruling in Ruling.objects.filter(Q(pk__in=ruled) | Q(event__in=logged)):
        Ruling.objects.filter(pk=ruling.pk).update(search_key=search_key_of(ruling))
    with_text = Event.objects.filter(own, kind__in=kinds_where(lambda kind: kind.typed_fields))
    for pk, kind, data in with_text.values_list("pk", "kind", "data"):
        if (blanked := _fact_without(mentions, KINDS[kind].typed_fields, data)) != data:
            Event.objects.filter(pk=pk).update(data=blanked)
    noted = _blank(tournaments, mentions, "staff_notes")
    announced = _blank(Flight.objects.filter(own), mentions, "announcement", "ticker")
    return set(Tournament.objects.filter(Q(pk__in=noted) | Q(flights__in=announced)))


def _fact_without(mentions: Mentions, fields: Collection[str], data: Any, key: str = "") -> Any:
    if isinstance(data, dict):
        return {name: _fact_without(mentions, fields, value, name) for name, value in data.items()}
    return mentions.blanked(data) if key in fields else data


def _blank_answers(player: Player, by_name: Mentions, there: dict[str, Mentions]) -> None:
    """They are changed and not deleted, or a retry would be carried out again."""
    for slug, mentions in there.items():
        _blank(StoredAnswer.objects.filter(answer__slug=slug), mentions, "answer")
    named = Q(pk=None)
    for text in filter(None, (player.name, player.email, player.phone)):
        # SQLite keeps JSON with its accents escaped, and PostgreSQL does not.
        named |= Q(answer__icontains=text) | Q(answer__icontains=json.dumps(text)[1:-1])
    elsewhere = StoredAnswer.objects.filter(named).exclude(answer__has_key="nickname")
    _blank(elsewhere, by_name, "answer")


def _prose_in(rows: QuerySet[Any]) -> list[str]:
    return [
        field.name
        for field in rows.model._meta.fields
        if isinstance(field, CharField | TextField) and not (field.choices or field.unique)
    ]


def _blank(rows: QuerySet[Any], mentions: Mentions, *fields: str) -> list[int]:
    """Returns the ids of the rows that had a mention."""
    changed = []
    for field in fields:
        for pk, value in rows.values_list("pk", field):
            if value and (blanked := mentions.blanked(value)) != value:
                rows.filter(pk=pk).update(**{field: blanked})
                changed.append(pk)
    return changed


def _forget_details(player: Player, sign_ups: list[SignUp]) -> None:
    for name in directory.DETAILS:
        setattr(player, name, "")
    player.name = _("Erased player {number}").format(number=player.pk)
    player.namesake, player.erased_at = 1, timezone.now()
    directory.indexed(player).name_key = ""  # so that no name typed at the desk can mean them
    player.save()
    player.bars.all().delete()
    traces.restate_answers(player.pk, player)
    for each in sign_ups:
        SignUp.objects.filter(pk=each.pk).update(
            name=player.name, email="", secret=new_secret(), access_revision=NEXT_REVISION
        )


def _shut_links(player: Player) -> None:
    for old in set(player.entries.values_list("secret", flat=True)):
        player.entries.filter(secret=old).update(
            secret=new_secret(), picked_by="", access_revision=NEXT_REVISION
        )
    seats = Occupant.objects.filter(stint__entry__player=player)
    DealtIn.objects.filter(occupant__in=seats).update(device="")
    seats.update(devices=[], access_revision=NEXT_REVISION)
