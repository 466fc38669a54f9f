"""What merging two players does inside a tournament that both had entered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.models import NEXT_REVISION
from tournaments.log.facts import Fact, things
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Bust, Entry, Penalty, Stint, Tournament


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


@dataclass
class SharedTournament:
    """A tournament that both players entered."""

    tournament: Tournament
    entries: list[Entry]  # the oldest first

    @property
    def standing(self) -> list[Entry]:
        return [each for each in self.entries if not each.void]

    @cached_property
    def are_re_entries(self) -> bool:
        """In each flight, one went out before the next did. Busts' times would not tell."""
        by_flight = sorted(self.standing, key=lambda each: each.flight_id)
        in_turn = all(
            earlier.bust_order is not None
            and (later.bust_order is None or later.bust_order > earlier.bust_order)
            for earlier, later in pairwise(by_flight)
            if earlier.flight_id == later.flight_id
        )
        carried = {each.number for each in self.standing if each.came_with_a_bag}
        busts = Bust.objects.standing().filter(entry__in=self.entries)
        met = any(each.pk in bust.eliminated_by for bust in busts for each in self.entries)
        return in_turn and len(carried) < 2 and not met

    @property
    def obstacle(self) -> str:
        if self.are_re_entries or self.tournament.finished_at:
            return ""
        said = _(
            "Both have been in {event} at the same time. "
            "Unregister one of them, or wait until it has finished."
        )
        return said.format(event=self.tournament.name)

    def warnings(self) -> Iterator[str]:
        if not self.obstacle:
            for said in self._outcomes():
                yield said.format(event=self.tournament.name)

    def _outcomes(self) -> Iterator[str]:
        if not self.are_re_entries:
            yield _(
                "Both were in {event} at the same time, so they may be two people. "
                "Each keeps a place and an account there."
            )
            return
        yield _(
            "Both entered {event}. Their entries there become one player’s, with one account and "
            "the later private link. Their entries and busts so far can no longer be undone."
        )
        most = self.tournament.max_reentries
        if most is not None and len(self.standing) > most + 1:
            yield _("That is more entries than {event} allows one player. They all stand.")
        barred = Penalty.objects.disqualifications()
        if barred.filter(entry__in=self.standing[:-1]).exists():
            yield _("They were disqualified from {event}, and entered again. That entry stands.")
