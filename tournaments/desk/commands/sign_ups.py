"""Signing up from a phone, and the queue of alternates."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Role
from common.failures import Missing
from common.field_types import Email, Id, Name
from engine.refusal import Invalid, Refused
from players import directory
from players.files.rosters import RosterLine
from tournaments.clock.commands import registration
from tournaments.desk.commands import entries
from tournaments.desk.commands.barred import check_not_barred
from tournaments.desk.commands.entries import NewEntry
from tournaments.desk.commands.purchases import bonus_at
from tournaments.log.body import Body, Selling
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Event, Player, SignUp
from tournaments.prizes import tickets
from tournaments.state.standings import Standings

MOST_UNCONFIRMED = 2000
MOST_A_MINUTE = 120  # from phones, for the whole tournament


class SignUpChanged(Fact):
    sign_up: int
    was_queued: int | None = None
    position: int | None = None  # among the alternates
    on_time: bool = False  # they joined the queue while the bonus was on offer, and keep it

    def touched(self) -> set[str]:
        return {f"sign-up:{self.sign_up}"}

    def undo(self, run: Run) -> None:
        SignUp.objects.filter(pk=self.sign_up).update(queued=self.was_queued, removed=False)

    def answer(self, run: Run) -> dict[str, Any]:
        link = SignUp.objects.get(pk=self.sign_up).get_absolute_url()
        return {"id": self.sign_up, "link": link, "position": self.position}


class SignedUp(SignUpChanged):
    kind = "signed_up"

    def sentence(self, words: Words) -> str:
        said = (
            _("{name} is alternate number {position}.") if self.position else _("{name} signed up.")
        )
        return said.format(name=words.sign_up(self.sign_up), position=self.position)

    def undo(self, run: Run) -> None:
        SignUp.objects.filter(pk=self.sign_up).update(removed=True)


class Queued(SignUpChanged):
    kind = "queued"

    def sentence(self, words: Words) -> str:
        said = _("{name} is alternate number {position}.")
        return said.format(name=words.sign_up(self.sign_up), position=self.position)


class SignUpRemoved(SignUpChanged):
    kind = "sign_up_removed"

    def sentence(self, words: Words) -> str:
        return _("{name} is no longer waiting for a seat.").format(name=words.sign_up(self.sign_up))


def sign_up_by_phone(run: Run, name: str, email: str, secret: str) -> None:
    """It holds no seat until the desk confirms it. `secret` makes a second tap harmless."""
    own = run.flight.sign_ups
    if SignUp.objects.filter(secret=secret).exists():
        return
    if not (run.tournament.self_registration and run.windows.registration):
        raise Refused(_("Signing up by phone is closed. Ask at the desk."))
    crowded = own.filter(made_at__gt=run.now - timedelta(minutes=1)).count() >= MOST_A_MINUTE
    if crowded or own.waiting().filter(queued=None).count() >= MOST_UNCONFIRMED:
        raise Refused(
            _("Too many are signing up just now. Try again in a minute, or ask at the desk.")
        )
    run.record(SignedUp(sign_up=_new(run, SignUp(name=name, email=email, secret=secret)).pk))


def withdraw_by_phone(run: Run, secret: str) -> None:
    for own in run.flight.sign_ups.waiting().filter(secret=secret):
        remove_sign_up.within(run, OneSignUp(sign_up_id=own.pk))


class Alternate(Body):
    name: Name = ""
    email: Email = ""
    player_id: Id | None = None


@command("alternates", Role.CASHIER, creates=True)
def add_alternate(run: Run, body: Alternate) -> SignedUp:
    """Put somebody at the back of the queue for a seat. They pay when they are seated."""
    if tickets.with_code(body.name):
        raise Invalid(_("That is a ticket’s code. Give the name of its winner."))
    player = directory.chosen(body.player_id) if body.player_id is not None else None
    check_not_barred(run, player or _likely(body.name, body.email))
    registration.check_open(run)
    same = Q(player=player) if player else Q(player__name_key=directory.name_key(body.name))
    if playing := run.tournament.field.still_in().filter(same).first():
        said = _("{name} is already in.")
        said += "" if player else _(" If that is someone else, add an initial.")
        raise Refused(said.format(name=playing.label))
    alternate = _new(
        run,
        SignUp(name=player.short_label if player else body.name, email=body.email, player=player),
    )
    return SignedUp(sign_up=alternate.pk, **_to_the_back(run, alternate))


class OneSignUp(Body):
    sign_up_id: Id


class Confirmation(OneSignUp, Selling):
    pass


@command("sign-ups/confirm", Role.CASHIER)
def confirm_sign_up(run: Run, body: Confirmation) -> Event:
    """Sell the entry. If there is no seat for them yet, they join the alternates instead."""
    waiting = _waiting(run, body.sign_up_id)
    free = Standings(run.tournament, run.now).free_seats
    if not waiting.queued and free is not None and free <= run.flight.sign_ups.alternates().count():
        return send_to_the_back.within(run, OneSignUp(sign_up_id=body.sign_up_id))
    who: dict[str, Any] = (
        {"player_id": waiting.player_id}
        if waiting.player_id
        else {"name": waiting.name, "email": waiting.email}
    )
    sale = body.model_dump(include=set(Selling.model_fields))
    return entries.enter_player.within(run, NewEntry(**who, **sale), sign_up=waiting)


@command("sign-ups/to-the-back", Role.CASHIER)
def send_to_the_back(run: Run, body: OneSignUp) -> Queued:
    """Make somebody the last alternate, as when they do not come when called."""
    waiting = _waiting(run, body.sign_up_id)
    was = waiting.queued
    if not was:  # an alternate is seated even after the close
        check_not_barred(run, waiting.player or _likely(waiting.name, waiting.email))
        registration.check_open(run)
    return Queued(sign_up=waiting.pk, was_queued=was, **_to_the_back(run, waiting))


@command("sign-ups/remove", Role.CASHIER, after_finish=True)
def remove_sign_up(run: Run, body: OneSignUp) -> SignUpRemoved:
    """Take somebody off the list."""
    waiting = _waiting(run, body.sign_up_id)
    waiting.removed = True
    waiting.save(update_fields=["removed"])
    return SignUpRemoved(sign_up=waiting.pk, was_queued=waiting.queued)


def _new(run: Run, sign_up: SignUp) -> SignUp:
    if not any(letter.isalpha() for letter in sign_up.name):
        raise Invalid(_("Give a name."))
    key = directory.name_key(sign_up.name)
    listed = run.flight.sign_ups.waiting().values_list("name", flat=True)
    if key in map(directory.name_key, listed):
        said = _("{name} is on the list already. If that is someone else, add an initial.")
        raise Refused(said.format(name=sign_up.name))
    sign_up.tournament, sign_up.flight, sign_up.made_at = run.tournament, run.flight, run.now
    sign_up.save()
    return sign_up


def _likely(name: str, email: str) -> Player:
    """Who this seems to be. Which of several namesakes need not be settled until they pay."""
    line = RosterLine(0, name, email=email)
    with suppress(Refused):
        return directory.known_or_new(line)
    return directory.new_player(line)


def _to_the_back(run: Run, sign_up: SignUp) -> dict[str, Any]:
    sign_up.queued = run.tournament.last_sequence + 1
    sign_up.save(update_fields=["queued"])
    return {
        "position": run.flight.sign_ups.alternates().count(),
        "on_time": bonus_at(run.tournament, run.now).on_offer,
    }


def _waiting(run: Run, sign_up_id: int) -> SignUp:
    found = run.flight.sign_ups.filter(pk=sign_up_id).first()
    if found is None:
        raise Missing(_("This tournament has no sign-up {id}.").format(id=sign_up_id))
    if found.entry_id or found.removed:
        raise Refused(_("{name} is no longer waiting for a seat.").format(name=found.name))
    return found
