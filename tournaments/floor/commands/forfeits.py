"""A disqualification in one flight also takes the bag that the player has from another."""

from collections.abc import Sequence

from engine.translation import gettext as _
from tables.models import Occupant
from tournaments.busts.commands.comebacks import PlayerReinstated
from tournaments.busts.commands.recording import Busts, bust_players
from tournaments.desk.commands.admissions import PlayersEntered
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import ChipChange, ChipRow, Entry


class BagForfeited(Fact):
    kind = "bag_forfeited"
    is_later_step = True
    entry: int
    chips: int

    def sentence(self, words: Words) -> str:
        message = _(
            "{name} was disqualified in another flight, so their {chips:,} chips leave play."
        )
        return message.format(name=words.entry(self.entry), chips=self.chips)

    def touched(self) -> set[str]:
        return {f"entry:{self.entry}"}  # so that its bust is not undone alone


def take_bags(run: Run, entries: Sequence[Entry]) -> None:
    """Bust any of these entries, just carried into the day, whose player was disqualified.

    The shortest stack goes out first.
    """
    numbers = _disqualified_the_day_before(run)
    losing = [entry for entry in entries if entry.number in numbers]
    losing.sort(key=lambda entry: entry.latest_stint.starting_stack)
    for entry in losing[: len(entries) - 1]:  # someone has to win
        bust = bust_players.as_step(run, Busts(entry_ids=[entry.pk]))
        chips = entry.latest_stint.starting_stack
        run.chips.append(ChipRow(entry=entry, kind=ChipChange.PENALTY, amount=-chips))
        if run.room.dealt:  # the bag and this row cancel out, so the ledger will set no stack
            Occupant.objects.filter(pk=entry.occupant.pk).update(chips=0, stack=0)
        run.record(BagForfeited(entry=entry.pk, chips=chips), caused_by=bust)


def _disqualified_the_day_before(run: Run) -> set[int]:
    """Those players' numbers, except for anyone whom a director has let back in since."""
    tournament = run.tournament
    disqualifications = tournament.penalties.disqualifications().filter(
        event__flight__day=run.flight.day - 1
    )
    let_in = tournament.events.filter(
        kind__in=[PlayersEntered.kind, PlayerReinstated.kind], undone_by=None
    )
    return {
        number
        for number, since in disqualifications.values_list("entry__number", "event")
        if not let_in.filter(pk__gt=since, touches__thing=f"player:{number}").exists()
    }
