"""In, Maybe and Out: given by a player's phone, or by staff for them."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal

from django.utils.crypto import salted_hmac
from pydantic import Field

from accounts.models import NEXT_REVISION, Role, new_secret
from common.field_types import Id
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.clock.commands import registration
from tournaments.desk import sign_up_matching
from tournaments.desk.commands import sign_ups
from tournaments.desk.commands.barred import check_not_barred
from tournaments.desk.commands.sign_ups import Alternate, SignUpChanged
from tournaments.log.limits import check_not_too_often
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Flight, Pass, Player, Reply, SignUp
from tournaments.state.delayed import Delayed
from tournaments.state.standings import Standings
from tournaments.state.waiting import WaitingList

MOST_STRANGERS = 2000  # on one flight's list
MOST_A_MINUTE = 120  # new replies in a flight, after which strangers are refused
MOST_CHANGES = 8  # by one phone, in ten minutes
A_HOUSEHOLD = 4  # strangers at one network address whose In needs no accepting


class Replied(SignUpChanged):
    kind = "replied"
    reply: Reply
    is_first: bool = False
    waiting: bool = False

    def sentence(self, words: Words) -> str:
        messages = {
            Reply.IN: _("{name} is in, and waits for a seat.")
            if self.waiting
            else _("{name} is in."),
            Reply.MAYBE: _("{name} may come."),
            Reply.OUT: _("{name} cannot come."),
        }
        return messages[self.reply].format(name=words.sign_up(self.sign_up))

    def undo(self, run: Run) -> None:
        if self.is_first:
            SignUp.objects.filter(pk=self.sign_up).update(removed=True)
        else:
            super().undo(run)

    def answer(self, run: Run) -> dict[str, Any]:
        return super().answer(run) | {"answer": self.reply, "waiting": self.waiting}


class NewReply(Alternate):
    answer: Literal["in", "maybe", "out"]
    sign_up_id: Id | None = Field(default=None, description="A reply to change, in place of a name")


@command("replies", Role.CASHIER, creates=True)
def record_reply(run: Run, body: NewReply) -> Replied:
    """Record that somebody is in, may come, or is out. It charges nothing.

    Give a `name` or a `player_id`. A second reply for the same person replaces the first. An `in`
    holds a seat, or beyond the cap, a place in the line for one. It also accepts an `in` that a
    stranger's phone gave.

    The answer adds the sign-up's `id`, a `link` for their phone, the `answer`, and whether they are
    `waiting`.
    """
    if body.answer != "out":
        registration.check_open(run)
    if body.sign_up_id is not None:
        return _set_answer(run, sign_ups.find_open(run, body.sign_up_id), Reply(body.answer))
    player = sign_ups.person_named(body)
    if body.answer != "out":
        check_not_barred(run, player)
    sign_up = sign_up_matching.of_player(run.flight, player)
    if body.player_id is None:
        sign_up = sign_up or sign_up_matching.called(run.flight, body.name)
    if sign_up is None:
        known = player if player.pk else None
        sign_ups.check_not_playing(run, known, body.name)
        name = body.name if body.player_id is None else player.short_label
        sign_up = SignUp(name=name, email=body.email, player=known)
    return _set_answer(run, sign_up, Reply(body.answer))


@dataclass(frozen=True, slots=True)
class Phone:
    """What is known of the phone that replies."""

    secret: str  # of the sign-up that it has, or is about to make
    player_pass: Pass | None
    address: str = ""  # on the network
    invited: bool = False

    def sign_up_in(self, flight: Flight) -> SignUp | None:
        listed = flight.sign_ups.with_entrants().select_related("entry").order_by("id")
        player = self.proven_player
        by_pass = listed.filter(player=player).last() if player else None
        return by_pass or (listed.filter(secret=self.secret).last() if self.secret else None)

    @property
    def proven_player(self) -> Player | None:
        return self.player_pass.player if self.player_pass and self.player_pass.proven else None


def reply_by_phone(run: Run, phone: Phone, answer: Reply, name: str, email: str) -> None:
    """Give or change the phone's own reply. A second tap on the same answer does nothing."""
    sign_up = phone.sign_up_in(run.flight)
    if sign_up and sign_up.entry_id:
        raise Refused(_("You have been checked in. Ask the staff if you cannot play."))
    if sign_up and sign_up.by_phone and sign_up.secret != phone.secret:
        sign_up = _take_over(sign_up, phone)
    if sign_up and sign_up.answer == answer:
        return
    if not (sign_up and answer is Reply.OUT):  # a seat can always be given up
        if run.tournament.is_off:
            raise Refused(_("This event is off."))
        if not (run.tournament.self_registration and run.windows.registration):
            raise Refused(_("Replying by phone is closed. Ask at the desk."))
    if sign_up and answer is not Reply.OUT:
        message = _("That is too many changes in a short time. Try again from {at:%H:%M}.")
        check_not_too_often(run, f"sign-up:{sign_up.pk}", MOST_CHANGES, message)
    sign_up = sign_up or _first_reply(run, phone, name, email)
    run.record(_set_answer(run, sign_up, answer, _is_accepted(run, phone, sign_up)))


def _first_reply(run: Run, phone: Phone, name: str, email: str) -> SignUp:
    """The unsaved sign-up of a phone that has none."""
    player = phone.player_pass.player if phone.player_pass else None
    if SignUp.objects.filter(secret=phone.secret).exists():
        raise Refused(_("That page was out of date. Answer again."))
    sign_ups.check_not_playing(run, player, name, Delayed.at(run.tournament, run.now))
    name = player.short_label if player else name
    sign_up = SignUp(
        name=name, email=email, player=player, secret=phone.secret, by_phone=True, vouched=False
    )
    if phone.proven_player:  # a typed reply in their name may be a namesake's, so it is left alone
        return sign_up
    _check_not_crowded(run)
    earlier = sign_up_matching.of_player(run.flight, player)
    if earlier and not earlier.is_a_strangers_out:
        message = _("Somebody has replied as {name}. Ask the host to change it.")
        raise Refused(message.format(name=earlier.name))
    if player is None:
        sign_ups.check_not_listed(run, name)
    sign_up.stranger = salted_hmac(
        f"replies {run.flight.pk}", phone.address, algorithm="sha256"
    ).hexdigest()
    return sign_up


def _take_over(sign_up: SignUp, phone: Phone) -> SignUp:
    """Give a reply to the player who has proved to be its owner, and shut its maker out."""
    SignUp.objects.filter(pk=sign_up.pk).update(
        stranger="", secret=new_secret(), access_revision=NEXT_REVISION
    )
    return SignUp.objects.get(pk=sign_up.pk)


def _check_not_crowded(run: Run) -> None:
    strangers = run.flight.sign_ups.exclude(stranger="")
    lately = strangers.filter(made_at__gt=run.now - timedelta(minutes=1)).count()
    if lately >= MOST_A_MINUTE or strangers.open().count() >= MOST_STRANGERS:
        message = _("Too many are replying just now. Try again in a minute, or ask at the desk.")
        raise Refused(message)


def _is_accepted(run: Run, phone: Phone, sign_up: SignUp) -> bool:
    """Whether this phone's In joins the line without staff. It is limited so that nobody can fill a
    game with made-up names.

    Those whom staff took off the list still count, or their maker could simply put them back.
    """
    cap = Standings(run.tournament, run.now).cap
    if cap is None or not sign_up.stranger:
        return True
    in_line = run.flight.sign_ups.filter(entry=None, queued__isnull=False).exclude(stranger="")
    if in_line.filter(stranger=sign_up.stranger).count() >= A_HOUSEHOLD:
        return False
    is_expected = phone.invited or phone.player_pass is not None
    return is_expected or in_line.filter(removed=False, player=None).count() < max(
        A_HOUSEHOLD, cap // 2
    )


def _set_answer(run: Run, sign_up: SignUp, answer: Reply, accepted: bool = True) -> Replied:
    if is_first := sign_up.pk is None:
        sign_ups.add(run, sign_up)
    before = sign_ups.as_it_was(sign_up)
    if answer is not Reply.IN:
        sign_up.queued, sign_up.at_desk, sign_up.awaits_news = None, False, False
    elif accepted and not sign_up.queued:
        sign_up.queued = run.next_sequence
    sign_up.answer = answer
    sign_up.save(update_fields=["answer", "queued", "at_desk", "awaits_news"])
    place = WaitingList(Standings(run.tournament, run.now)).place_of(sign_up)
    return Replied(
        **before, reply=answer, is_first=is_first, position=place.position, waiting=place.waiting
    )
