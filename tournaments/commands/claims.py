"""Which device plays a dealt seat. Staff print players' links, so a link alone shows no card."""

from django.utils.translation import gettext as _

from engine.refusal import Invalid, Refused
from tables import seating
from tables.models import Occupant
from tournaments.commands.facts import Fact
from tournaments.commands.run import Run
from tournaments.commands.words import Words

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


def may_claim(who: Occupant, device: str, started: bool) -> bool:
    """Nobody can push out a player who is playing, except a device that had the seat before."""
    return not (started and who.devices) or who.sitting_out or device in who.devices


def claim_seat(run: Run, entry_id: int, device: str) -> None:
    """The device is shown cards from the next deal on."""
    entry = run.entry_still_in(entry_id)
    if not run.room.dealt:
        raise Refused(_("This tournament is played with real cards."))
    if entry.bot:
        raise Refused(_("A bot plays this seat."))
    if not device:
        raise Invalid(_("This device has no token of its own. Open the link again."))
    if entry.seat:
        run.tables.update(seating.lock_tables(run.room, [entry.seat.table]))
    who = Occupant.objects.get(pk=entry.occupant.pk)
    if who.device == device:
        return
    if not may_claim(who, device, run.flight.clock_started):
        raise Refused(_("Another device is playing this seat. Sit out on that one first."))
    run.record(SeatClaimed(entry=entry.pk, from_another_device=bool(who.devices)))
    # Taking the seat back shuts out every device that has had it since.
    earlier = who.devices[: who.devices.index(device)] if device in who.devices else who.devices
    who.devices = [*earlier[: MOST_DEVICES - 1], device]
    who.claimed_at, who.sitting_out = run.now, False
    who.save(update_fields=["devices", "claimed_at", "sitting_out"])
    run.touched.add(f"count:{entry.pk}")  # so that the device which had it hears
