"""Which device has a player's name or dealt seat, and replacing a player's private link.

Staff print players' links, so a link alone shows no cards. A device must also claim the seat.
"""

from collections.abc import Iterable

from django.db.models import Q

from accounts.models import NEXT_REVISION, Role, new_secret
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from tables import seating
from tables.models import Occupant
from tournaments.log.body import OneEntry
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Entry, Pass, SignUp, Subscription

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
    may_change_results = False
    undoable = False
    entry: int

    def sentence(self, words: Words) -> str:
        return _("{name} has a new private link.").format(name=words.entry(self.entry))

    def why_not_undoable(self) -> str:
        return _("A link that has been replaced stays so.")


class NameFreed(Fact):
    kind = "name_freed"
    undoable = False
    entry: int

    def sentence(self, words: Words) -> str:
        return _("{name} can be picked on another phone.").format(name=words.entry(self.entry))

    def why_not_undoable(self) -> str:
        return _("The phone that had the name can pick it again.")


def may_claim_seat(occupant: Occupant, device: str, started: bool, picked: bool = False) -> bool:
    """Whether this device may claim the dealt seat.

    Only a device that had the seat before can take it from a player who is playing. A device that
    `picked` the name through the room code can never take it from another device.
    """
    if picked:
        return not occupant.devices or occupant.device == device
    return not (started and occupant.devices) or occupant.sitting_out or device in occupant.devices


def claim_seat(run: Run, entry_id: int, device: str, picked: bool = False) -> None:
    """Give a dealt seat to this device, which is shown its cards from the next deal on."""
    entry = run.entry_still_in(entry_id)
    if not run.room.dealt:
        raise Refused(_("This tournament is played with real cards."))
    if entry.bot:
        raise Refused(_("A bot plays this seat."))
    if not device:
        raise Invalid(_("This device has no token of its own. Open the link again."))
    occupant = _lock_occupant(run, entry)
    if occupant.device == device:
        return
    if not may_claim_seat(occupant, device, run.flight.clock_started, picked):
        raise Refused(
            _("Another device has this seat. Ask the host to free your name.")
            if picked
            else _("Another device is playing this seat. Sit out on that one first.")
        )
    run.record(SeatClaimed(entry=entry.pk, from_another_device=bool(occupant.devices)))
    # Taking the seat back shuts out every device that has had it since.
    earlier = (
        occupant.devices[: occupant.devices.index(device)]
        if device in occupant.devices
        else occupant.devices
    )
    occupant.devices = [*earlier[: MOST_DEVICES - 1], device]
    occupant.claimed_at, occupant.sitting_out = run.now, False
    occupant.access_revision += 1
    occupant.save(update_fields=["devices", "claimed_at", "sitting_out", "access_revision"])
    _notify_device_change(run, entry)


@command("entries/new-link", Role.FLOOR, after_finish=True)
def replace_link(run: Run, body: OneEntry) -> LinkReplaced:
    """Give a player a new private link. The old one stops working, and a dealt seat is free.

    Any lasting pass that came from the old link ends too.
    """
    entry = run.entry(body.entry_id)
    player_entries = run.tournament.entries.filter(number=entry.number)
    release_devices(run, entry.number)
    player_entries.update(secret=new_secret())
    Pass.objects.filter(entry__in=player_entries).delete()
    # A sign-up's link leads to the player's link, so it must be replaced too.
    replace_links_of(run.tournament.sign_ups.filter(entry__in=player_entries))
    return LinkReplaced(entry=entry.pk)


@command("entries/free-name", Role.FLOOR, after_finish=True)
def free_name(run: Run, body: OneEntry) -> NameFreed:
    """Shut out the phone that picked this name, so that another can. A dealt seat is free too.

    It is refused if no device has the name or the seat.
    """
    entry = run.entry(body.entry_id)
    if not entry.is_on_a_phone:
        raise Refused(_("No phone has {name}, so any can pick it.").format(name=entry.label))
    release_devices(run, entry.number)
    return NameFreed(entry=entry.pk)


def release_devices(run: Run, number: int) -> None:
    """Take a player's name and dealt seat from every device."""
    player_entries = run.tournament.entries.filter(number=number)
    latest = player_entries.with_seats().current_last().reverse()[0]
    if latest.flight_id == run.flight.pk:
        _lock_occupant(run, latest)
    player_entries.update(picked_by="", access_revision=NEXT_REVISION)
    seats = Occupant.objects.filter(stint__entry__in=player_entries, claimed_at__isnull=False)
    seats.update(devices=[], claimed_at=None, sitting_out=True, access_revision=NEXT_REVISION)
    Pass.objects.filter(entry__in=player_entries, proven=False).delete()
    replace_links_of(
        replied := run.tournament.sign_ups.filter(entry__in=player_entries, by_phone=True)
    )
    replied.update(by_phone=False)  # only staff have the new link
    following = Q(number=number) | Q(sign_up__entry__number=number)
    Subscription.objects.filter(following, flight__tournament=run.tournament).delete()
    _notify_device_change(run, latest)


def replace_links_of(sign_ups: Iterable[SignUp]) -> None:
    for sign_up in sign_ups:
        SignUp.objects.filter(pk=sign_up.pk).update(
            secret=new_secret(), access_revision=NEXT_REVISION
        )


def _lock_occupant(run: Run, entry: Entry) -> Occupant:
    """Lock the entry's table, and return its occupant as it is under that lock."""
    if entry.seat:
        run.tables.update(seating.lock_tables(run.room, [entry.seat.table]))
    return Occupant.objects.get(pk=entry.occupant.pk)


def _notify_device_change(run: Run, entry: Entry) -> None:
    """Refresh the device that had the seat, and wake any hand that may be waiting for it."""
    run.touched.add(f"count:{entry.pk}")
    if run.room.dealt:
        run.room.tables.filter(number__in=run.tables).exclude(hand=None).update(wake_at=run.now)
