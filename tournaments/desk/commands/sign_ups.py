"""The desk's work on the list of who is coming: alternates, and checking people in."""

from contextlib import suppress
from typing import Any

from django.db.models import Q
from pydantic import Field

from accounts.models import Role
from common.failures import Missing
from common.field_types import Email, Id, Name
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import sentences
from players import directory
from players.files.rosters import RosterLine
from tournaments.clock.commands import registration
from tournaments.desk import sign_up_matching
from tournaments.desk.commands import entries
from tournaments.desk.commands.barred import check_not_barred
from tournaments.desk.commands.entries import NewEntry
from tournaments.desk.commands.purchases import bonus_at
from tournaments.log.body import Body, Selling
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Event, Player, Reply, SignUp, Use
from tournaments.prizes import tickets
from tournaments.state.delayed import NO_DELAY, Delayed
from tournaments.state.standings import Standings
from tournaments.state.waiting import WaitingList


class SignUpChanged(Fact):
    sign_up: int
    was_queued: int | None = None
    was_answer: Reply = Reply.IN
    was_at_desk: bool | None = None  # absent from a time when only the desk could queue anybody
    position: int | None = None  # among the alternates
    on_time: bool = False  # they queued while the bonus was on offer, so they get it when seated

    def touched(self) -> set[str]:
        return {f"sign-up:{self.sign_up}"}

    def undo(self, run: Run) -> None:
        at_desk = bool(self.was_queued) if self.was_at_desk is None else self.was_at_desk
        SignUp.objects.filter(pk=self.sign_up).update(
            queued=self.was_queued, answer=self.was_answer, at_desk=at_desk, removed=False
        )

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
        return _("{name} was taken off the list.").format(name=words.sign_up(self.sign_up))

    def undo(self, run: Run) -> None:
        check_not_listed(run, SignUp.objects.get(pk=self.sign_up).name)
        super().undo(run)


class Alternate(Body):
    name: Name = ""
    email: Email = ""
    player_id: Id | None = None


@command("alternates", Role.CASHIER, creates=True)
def add_alternate(run: Run, body: Alternate) -> SignUpChanged:
    """Put somebody at the back of the queue for a seat. They pay when they are seated.

    Give a `name` and perhaps an `email`, or a `player_id`. The answer adds the sign-up's `id`, its
    `position`, and a `link` for their phone. Somebody who replied keeps any place that they had.
    """
    player = person_named(body)
    check_not_barred(run, player)
    registration.check_open(run)
    check_not_playing(run, player if body.player_id else None, body.name)
    if (replied := sign_up_matching.of_player(run.flight, player)) and not replied.at_desk:
        return _make_alternate(run, replied)
    known = player if body.player_id else None
    name = known.short_label if known else body.name
    check_not_listed(run, name)
    alternate = add(run, SignUp(name=name, email=body.email, player=known))
    return SignedUp(**dict(_make_alternate(run, alternate)))


class OneSignUp(Body):
    sign_up_id: Id


class Confirmation(OneSignUp, Selling):
    player_id: Id | None = Field(default=None, description="Who they are, if the name is unclear")


@command("sign-ups/confirm", Role.CASHIER)
def confirm_sign_up(run: Run, body: Confirmation) -> Event:
    """Sell an entry to somebody who has signed up, or is an alternate.

    With neither `method` nor `ticket`, their own ticket pays, if they hold one for this event. The
    answer adds what `POST entries` adds.

    If there is no seat for them yet, they join the alternates instead, and the answer adds their
    `position`.
    """
    sign_up, waiting = (
        find_open(run, body.sign_up_id),
        WaitingList(Standings(run.tournament, run.now)),
    )
    SignUp.objects.filter(pk=sign_up.pk).update(vouched=True)
    must_wait = not waiting.place_of(sign_up).has_seat if sign_up.queued else waiting.is_full
    if must_wait and not (sign_up.at_desk or run.caller.overrule):
        _check_may_queue(run, sign_up)
        return run.record(_make_alternate(run, sign_up))
    buyer: dict[str, Any] = (
        {"player_id": player_id}
        if (player_id := body.player_id or sign_up.player_id)
        else {"name": sign_up.name, "email": sign_up.email}
    )
    sale = body.model_dump(include=set(Selling.model_fields))
    return entries.enter_player.as_step(run, NewEntry(**buyer, **sale), sign_up=sign_up)


@command("sign-ups/to-the-back", Role.CASHIER)
def send_to_the_back(run: Run, body: OneSignUp) -> Queued:
    """Make somebody the last alternate, as when they do not come when called."""
    sign_up = find_open(run, body.sign_up_id)
    if not sign_up.at_desk:
        _check_may_queue(run, sign_up)
    return _make_alternate(run, sign_up, to_the_back=True)


@command("sign-ups/remove", Role.CASHIER, after_finish=True)
def remove_sign_up(run: Run, body: OneSignUp) -> SignUpRemoved:
    """Take a reply or an alternate off the list."""
    sign_up = find_open(run, body.sign_up_id)
    sign_up.removed = True
    sign_up.save(update_fields=["removed"])
    return SignUpRemoved(**as_it_was(sign_up))


def find_open(run: Run, sign_up_id: int) -> SignUp:
    sign_up = run.flight.sign_ups.filter(pk=sign_up_id).first()
    if sign_up is None:
        raise Missing(_("This tournament has no sign-up {id}.").format(id=sign_up_id))
    if sign_up.entry_id or sign_up.removed:
        raise Refused(_("{name} is no longer waiting for a seat.").format(name=sign_up.name))
    return sign_up


def add(run: Run, sign_up: SignUp) -> SignUp:
    if not any(letter.isalpha() for letter in sign_up.name):
        raise Invalid(_("Give a name."))
    sign_up.tournament, sign_up.flight, sign_up.made_at = run.tournament, run.flight, run.now
    run.tournament.start_using(Use.SIGN_UPS)
    sign_up.save()
    return sign_up


def as_it_was(sign_up: SignUp) -> dict[str, Any]:
    """The fields with which a fact can put this sign-up back."""
    before = {"was_queued": sign_up.queued, "was_answer": sign_up.answer}
    return {"sign_up": sign_up.pk, "was_at_desk": sign_up.at_desk} | before


def person_named(body: Alternate) -> Player:
    """The player whom staff mean, who is unsaved if the directory does not clearly have them."""
    if tickets.with_code(body.name):
        raise Invalid(_("That is a ticket’s code. Give the name of its winner."))
    if body.player_id is not None:
        return directory.lock_for_entry(body.player_id)
    return _likely_player(body.name, body.email)


def check_not_listed(run: Run, name: str) -> None:
    listed = sign_up_matching.called(run.flight, name)
    if listed and not listed.is_a_strangers_out:
        message = _("{name} is on the list already. If that is someone else, add an initial.")
        raise Refused(message.format(name=name))


def check_not_playing(
    run: Run, player: Player | None, name: str, delayed: Delayed = NO_DELAY
) -> None:
    same_player = Q(player=player) if player else Q(player__name_key=directory.name_key(name))
    if playing := delayed.still_in(run.tournament.field).filter(same_player).first():
        message = _("{name} is already in.")
        message = sentences(message, not player and _("If that is someone else, add an initial."))
        raise Refused(message.format(name=playing.label))


def _check_may_queue(run: Run, sign_up: SignUp) -> None:
    """An alternate is seated even after registration closes, so this is when it must be open."""
    check_not_barred(run, sign_up.player or _likely_player(sign_up.name, sign_up.email))
    registration.check_open(run)


def _likely_player(name: str, email: str) -> Player:
    """The player that this seems to be. Namesakes need not be told apart until the player pays."""
    line = RosterLine(0, name, email=email)
    with suppress(Refused):
        return directory.known_or_new(line)
    return directory.new_player(line)


def _make_alternate(run: Run, sign_up: SignUp, to_the_back: bool = False) -> Queued:
    before = as_it_was(sign_up)
    if to_the_back or not sign_up.queued:
        sign_up.queued = run.next_sequence
    sign_up.answer, sign_up.at_desk = Reply.IN, True
    sign_up.save(update_fields=["queued", "answer", "at_desk"])
    position = WaitingList(Standings(run.tournament, run.now)).place_of(sign_up).position
    return Queued(**before, position=position, on_time=bonus_at(run.tournament, run.now).on_offer)
