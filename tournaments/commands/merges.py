"""What merging two players does inside a tournament that both had entered."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import NEXT_REVISION
from tournaments.commands.facts import Fact, things
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.models import Entry, Stint


class EntriesJoined(Fact):
    """It blocks the undo of earlier events, which name a player's number that has gone."""

    kind = "entries_joined"
    undoable = False
    entries: list[int]
    numbers: list[int]  # as they were

    def sentence(self, words: Words) -> str:
        said = _("{name} had entered as two players, who were merged.")
        return said.format(name=words.entry(self.entries[0]))

    def why_final(self) -> str:
        return _("Players who have been merged stay so.")

    def touched(self) -> set[str]:
        players = things("player", self.numbers) | things("name", self.numbers)
        return things("entry", self.entries) | players


def join_entries(entries: Sequence[Entry], run: Run) -> None:
    """Make them one player's entry and re-entries, with the latest's number and private link."""
    ids, standing = [each.pk for each in entries], [each for each in entries if not each.void]
    latest = (standing or entries)[-1]
    Entry.objects.filter(pk__in=ids).update(
        number=latest.number, secret=latest.secret, access_revision=NEXT_REVISION
    )
    Stint.objects.filter(entry__in=ids).update(number=latest.number)
    for bullet, entry in enumerate(standing, 1):
        Entry.objects.filter(pk=entry.pk).update(bullet=bullet)
    run.touched.add("directory")
    run.busts_corrected |= not run.tournament.finalised_at  # a knockout goes by the player
    run.record(EntriesJoined(entries=ids, numbers=[each.number for each in entries]))
