"""Joining entries in one tournament that turn out to be one player's, after a merge or a naming."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.functional import cached_property

from accounts.models import NEXT_REVISION
from engine.translation import gettext as _
from tournaments.cage.commands import withholding
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Bust, Entry, Penalty, Stint, Tournament


class EntriesJoined(Fact):
    """This blocks the undo of earlier events, which refer to a player's number that has gone."""

    kind = "entries_joined"
    undoable = False
    entries: list[int]
    numbers: list[int]  # before they were joined

    def sentence(self, words: Words) -> str:
        message = _("{name} had entered as two players, who were merged.")
        return message.format(name=words.entry(self.entries[0]))

    def why_not_undoable(self) -> str:
        return _("Players who have been merged stay so.")

    def touched(self) -> set[str]:
        players = touch_keys("player", self.numbers) | touch_keys("name", self.numbers)
        return touch_keys("entry", self.entries) | players


@dataclass
class SharedTournament:
    """A tournament with entries under two numbers that may be one player's."""

    tournament: Tournament
    entries: list[Entry]  # the oldest first

    @property
    def standing(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.void]

    @cached_property
    def are_re_entries(self) -> bool:
        """Whether one person could have played all these entries, one after another.

        In each flight they must have gone out in the order that they were made, which goes by
        `bust_order` because times cannot tell. At most one player may have come with a bag, and no
        entry may have knocked out another.
        """
        by_flight = sorted(self.standing, key=lambda entry: entry.flight_id)
        in_turn = all(
            earlier.bust_order is not None
            and (later.bust_order is None or later.bust_order > earlier.bust_order)
            for earlier, later in pairwise(by_flight)
            if earlier.flight_id == later.flight_id
        )
        with_bags = {entry.number for entry in self.standing if entry.came_with_a_bag}
        busts = Bust.objects.valid().filter(entry__in=self.entries)
        met = any(entry.pk in bust.eliminated_by for bust in busts for entry in self.entries)
        return in_turn and len(with_bags) < 2 and not met

    @cached_property
    def has_an_identity_check(self) -> bool:
        """A check fixes what is withheld from one account, so joining would change that sum."""
        checked = withholding.checks(self.tournament)
        return any(entry.number in checked for entry in self.entries)

    @property
    def can_be_joined(self) -> bool:
        return self.are_re_entries and not self.has_an_identity_check

    @property
    def obstacle(self) -> str:
        if self.can_be_joined or self.tournament.finished_at:
            return ""
        if self.are_re_entries:
            return self.why_the_check_forbids_it
        message = _(
            "Both have been in {event} at the same time. "
            "Unregister one of them, or wait until it has finished."
        )
        return message.format(event=self.tournament.name)

    @property
    def why_the_check_forbids_it(self) -> str:
        message = _(
            "An identity check in {event} has settled what is withheld. "
            "To join the entries, undo that check first."
        )
        return message.format(event=self.tournament.name)

    def warnings(self) -> Iterator[str]:
        if not self.obstacle:
            for message in self._outcomes():
                yield message.format(event=self.tournament.name)

    def _outcomes(self) -> Iterator[str]:
        if not self.are_re_entries:
            yield _(
                "Both were in {event} at the same time, so they may be two people. "
                "Each keeps a place and an account there."
            )
            return
        if self.has_an_identity_check:
            yield _(
                "An identity check in {event} has settled what is withheld. "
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
        disqualifications = Penalty.objects.disqualifications()
        if disqualifications.filter(entry__in=self.standing[:-1]).exists():
            yield _("They were disqualified from {event}, and entered again. That entry stands.")


def join_entries(entries: Sequence[Entry], run: Run) -> None:
    """Make these one player's entry and re-entries, with the latest's number and private link."""
    ids, standing = [entry.pk for entry in entries], [entry for entry in entries if not entry.void]
    latest = (standing or entries)[-1]
    Entry.objects.filter(pk__in=ids).update(
        number=latest.number, secret=latest.secret, access_revision=NEXT_REVISION
    )
    Stint.objects.filter(entry__in=ids).update(number=latest.number)
    for position, entry in enumerate(standing, 1):
        Entry.objects.filter(pk=entry.pk).update(bullet=position)
    run.touched.add("directory")
    # Knockouts are credited by player, so the bounties must be worked out again.
    run.busts_corrected |= not run.tournament.finalised_at
    run.record(EntriesJoined(entries=ids, numbers=[entry.number for entry in entries]))
