"""Which device has a player's name or dealt seat.

Staff print players' links, so a link alone shows no card.
"""

from django.utils.translation import gettext as _

from accounts.models import NEXT_REVISION, Role, new_secret
from engine.refusal import Invalid, Refused
from tables import seating
from tables.models import Occupant
from tournaments.log.body import OneEntry
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Entry, SignUp

MOST_DEVICES = 20


class SeatClaimed(Fact):
    kind = "seat_claimed"
    undoable = False
    entry: int
    from_another_device: bool

    def sentence(self, words: Words) -> str:
        if self.from_another_device:
            return _("{name}’s seat was taken over by another device.").format(
                name=words.entry(self.entry)
            )
        return _("{name} took their seat.").format(name=words.entry(self.entry))


class LinkReplaced(Fact):
    kind = "link_replaced"
    undoable = False
    entry: int

    def sentence(self, words: Words) -> str:
        return _("{name} has a new private link.").format(name=words.entry(self.entry))

    def why_final(self) -> str:
        return _("A link that has been replaced stays so.")


class NameFreed(Fact):
    kind = "name_freed"
    undoable = False
    entry: int

    def sentence(self, words: Words) -> str:
        return _("{name} can be picked on another phone.").format(name=words.entry(self.entry))

    def why_final(self) -> str:
        return _("The phone that had the name can pick it again.")


def may_claim(who: Occupant, device: str, started: bool, picked: bool = False) -> bool:
    """Nobody can push out a player who is playing, except a device that had the seat before.

    One that only `picked` the name from the room's code takes a seat from nobody.
    """
    if picked:
        return not who.devices or who.device == device
    return not (started and who.devices) or who.sitting_out or device in who.devices


def claim_seat(run: Run, entry_id: int, device: str, picked: bool = False) -> None:
    """The device is shown cards from the next deal on."""
    entry = run.entry_still_in(entry_id)
    if not run.room.dealt:
        raise Refused(_("This tournament is played with real cards."))
    if entry.bot:
        raise Refused(_("A bot plays this seat."))
    if not device:
        raise Invalid(_("This device has no token of its own. Open the link again."))
    who = _locked(run, entry)
    if who.device == device:
        return
    if not may_claim(who, device, run.flight.clock_started, picked):
        raise Refused(
            _("Another device has this seat. Ask the host to free your name.")
            if picked
            else _("Another device is playing this seat. Sit out on that one first.")
        )
    run.record(SeatClaimed(entry=entry.pk, from_another_device=bool(who.devices)))
    # Taking the seat back shuts out every device that has had it since.
    earlier = who.devices[: who.devices.index(device)] if device in who.devices else who.devices
    who.devices = [*earlier[: MOST_DEVICES - 1], device]
    who.claimed_at, who.sitting_out = run.now, False
    who.access_revision += 1
    who.save(update_fields=["devices", "claimed_at", "sitting_out", "access_revision"])
    _tell(run, entry)


@command("entries/new-link", Role.FLOOR, after_finish=True)
def replace_link(run: Run, body: OneEntry) -> LinkReplaced:
    """Give a player a new private link. The old one stops working, and a dealt seat is free."""
    entry = run.entry(body.entry_id)
    own = run.tournament.entries.filter(number=entry.number)
    release(run, entry.number)
    own.update(secret=new_secret())
    for sign_up in run.tournament.sign_ups.filter(entry__in=own):  # its link leads to theirs
        SignUp.objects.filter(pk=sign_up.pk).update(
            secret=new_secret(), access_revision=NEXT_REVISION
        )
    return LinkReplaced(entry=entry.pk)


@command("entries/free-name", Role.FLOOR, after_finish=True)
def free_name(run: Run, body: OneEntry) -> NameFreed:
    """Shut out the phone that picked this name, so that another can. A dealt seat is free too."""
    entry = run.entry(body.entry_id)
    if not entry.is_on_a_phone:
        raise Refused(_("No phone has {name}, so any can pick it.").format(name=entry.label))
    release(run, entry.number)
    return NameFreed(entry=entry.pk)


def release(run: Run, number: int) -> None:
    """Take a player's name and dealt seat from every device."""
    own = run.tournament.entries.filter(number=number)
    latest = own.with_seats().current_last().reverse()[0]
    if latest.flight_id == run.flight.pk:
        _locked(run, latest)
    own.update(picked_by="", access_revision=NEXT_REVISION)
    seats = Occupant.objects.filter(stint__entry__in=own, claimed_at__isnull=False)
    seats.update(devices=[], claimed_at=None, sitting_out=True, access_revision=NEXT_REVISION)
    _tell(run, latest)


def _locked(run: Run, entry: Entry) -> Occupant:
    if entry.seat:
        run.tables.update(seating.lock_tables(run.room, [entry.seat.table]))
    return Occupant.objects.get(pk=entry.occupant.pk)


def _tell(run: Run, entry: Entry) -> None:
    """The device that had the seat, and a hand that may be waiting for it."""
    run.touched.add(f"count:{entry.pk}")
    if run.room.dealt:
        run.room.tables.filter(number__in=run.tables).exclude(hand=None).update(wake_at=run.now)
