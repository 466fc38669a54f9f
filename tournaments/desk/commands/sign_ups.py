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
MOST_A_MINUTE = 120  # sign-ups in a flight, after which phones are refused


class SignUpChanged(Fact):
    sign_up: int
    was_queued: int | None = None
    position: int | None = None  # among the alternates
    on_time: bool = False  # they queued while the bonus was on offer, so they get it when seated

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
        message = (
            _("{name} is alternate number {position}.") if self.position else _("{name} signed up.")
        )
        return message.format(name=words.sign_up(self.sign_up), position=self.position)

    def undo(self, run: Run) -> None:
        SignUp.objects.filter(pk=self.sign_up).update(removed=True)


class Queued(SignUpChanged):
    kind = "queued"

    def sentence(self, words: Words) -> str:
        message = _("{name} is alternate number {position}.")
        return message.format(name=words.sign_up(self.sign_up), position=self.position)


class SignUpRemoved(SignUpChanged):
    kind = "sign_up_removed"

    def sentence(self, words: Words) -> str:
        return _("{name} is no longer waiting for a seat.").format(name=words.sign_up(self.sign_up))


def sign_up_by_phone(run: Run, name: str, email: str, secret: str) -> None:
    """Add a sign-up, which keeps no seat until the desk confirms it.

    The form carries the new sign-up's `secret`, so a second tap adds nothing.
    """
    sign_ups = run.flight.sign_ups
    if SignUp.objects.filter(secret=secret).exists():
        return
    if not (run.tournament.self_registration and run.windows.registration):
        raise Refused(_("Signing up by phone is closed. Ask at the desk."))
    crowded = sign_ups.filter(made_at__gt=run.now - timedelta(minutes=1)).count() >= MOST_A_MINUTE
    if crowded or sign_ups.waiting().filter(queued=None).count() >= MOST_UNCONFIRMED:
        raise Refused(
            _("Too many are signing up just now. Try again in a minute, or ask at the desk.")
        )
    run.record(
        SignedUp(sign_up=_add_sign_up(run, SignUp(name=name, email=email, secret=secret)).pk)
    )


def withdraw_by_phone(run: Run, secret: str) -> None:
    for sign_up in run.flight.sign_ups.waiting().filter(secret=secret):
        remove_sign_up.as_step(run, OneSignUp(sign_up_id=sign_up.pk))


class Alternate(Body):
    name: Name = ""
    email: Email = ""
    player_id: Id | None = None


@command("alternates", Role.CASHIER, creates=True)
def add_alternate(run: Run, body: Alternate) -> SignedUp:
    """Put somebody at the back of the queue for a seat. They pay when they are seated."""
    if tickets.with_code(body.name):
        raise Invalid(_("That is a ticket’s code. Give the name of its winner."))
    player = directory.lock_for_entry(body.player_id) if body.player_id is not None else None
    check_not_barred(run, player or _likely_player(body.name, body.email))
    registration.check_open(run)
    same_player = Q(player=player) if player else Q(player__name_key=directory.name_key(body.name))
    if playing := run.tournament.field.still_in().filter(same_player).first():
        message = _("{name} is already in.")
        message += "" if player else _(" If that is someone else, add an initial.")
        raise Refused(message.format(name=playing.label))
    name = player.short_label if player else body.name
    alternate = _add_sign_up(run, SignUp(name=name, email=body.email, player=player))
    return SignedUp(sign_up=alternate.pk, **_queue_last(run, alternate))


class OneSignUp(Body):
    sign_up_id: Id


class Confirmation(OneSignUp, Selling):
    pass


@command("sign-ups/confirm", Role.CASHIER)
def confirm_sign_up(run: Run, body: Confirmation) -> Event:
    """Sell the entry. If there is no seat for them yet, they join the alternates instead."""
    sign_up = _waiting_sign_up(run, body.sign_up_id)
    free = Standings(run.tournament, run.now).free_seats
    if not sign_up.queued and free is not None and free <= run.flight.sign_ups.alternates().count():
        return send_to_the_back.as_step(run, OneSignUp(sign_up_id=body.sign_up_id))
    buyer: dict[str, Any] = (
        {"player_id": sign_up.player_id}
        if sign_up.player_id
        else {"name": sign_up.name, "email": sign_up.email}
    )
    sale = body.model_dump(include=set(Selling.model_fields))
    return entries.enter_player.as_step(run, NewEntry(**buyer, **sale), sign_up=sign_up)


@command("sign-ups/to-the-back", Role.CASHIER)
def send_to_the_back(run: Run, body: OneSignUp) -> Queued:
    """Make somebody the last alternate, as when they do not come when called."""
    sign_up = _waiting_sign_up(run, body.sign_up_id)
    was_queued = sign_up.queued
    if not was_queued:  # joining the queue earns a seat even after registration closes
        check_not_barred(run, sign_up.player or _likely_player(sign_up.name, sign_up.email))
        registration.check_open(run)
    return Queued(sign_up=sign_up.pk, was_queued=was_queued, **_queue_last(run, sign_up))


@command("sign-ups/remove", Role.CASHIER, after_finish=True)
def remove_sign_up(run: Run, body: OneSignUp) -> SignUpRemoved:
    """Take somebody off the waiting list."""
    sign_up = _waiting_sign_up(run, body.sign_up_id)
    sign_up.removed = True
    sign_up.save(update_fields=["removed"])
    return SignUpRemoved(sign_up=sign_up.pk, was_queued=sign_up.queued)


def _add_sign_up(run: Run, sign_up: SignUp) -> SignUp:
    if not any(letter.isalpha() for letter in sign_up.name):
        raise Invalid(_("Give a name."))
    key = directory.name_key(sign_up.name)
    listed = run.flight.sign_ups.waiting().values_list("name", flat=True)
    if key in map(directory.name_key, listed):
        message = _("{name} is on the list already. If that is someone else, add an initial.")
        raise Refused(message.format(name=sign_up.name))
    sign_up.tournament, sign_up.flight, sign_up.made_at = run.tournament, run.flight, run.now
    sign_up.save()
    return sign_up


def _likely_player(name: str, email: str) -> Player:
    """The player that this seems to be. Namesakes need not be told apart until the player pays."""
    line = RosterLine(0, name, email=email)
    with suppress(Refused):
        return directory.known_or_new(line)
    return directory.new_player(line)


def _queue_last(run: Run, sign_up: SignUp) -> dict[str, Any]:
    """Make this sign-up the last alternate, and return the fields for its fact."""
    sign_up.queued = run.tournament.last_sequence + 1
    sign_up.save(update_fields=["queued"])
    return {
        "position": run.flight.sign_ups.alternates().count(),
        "on_time": bonus_at(run.tournament, run.now).on_offer,
    }


def _waiting_sign_up(run: Run, sign_up_id: int) -> SignUp:
    sign_up = run.flight.sign_ups.filter(pk=sign_up_id).first()
    if sign_up is None:
        raise Missing(_("This tournament has no sign-up {id}.").format(id=sign_up_id))
    if sign_up.entry_id or sign_up.removed:
        raise Refused(_("{name} is no longer waiting for a seat.").format(name=sign_up.name))
    return sign_up
