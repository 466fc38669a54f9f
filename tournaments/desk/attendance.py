"""How many are coming, and who, as the public may know it."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from engine.translation import gettext as _
from engine.translation import pgettext
from tournaments.models import Reply
from tournaments.state.standings import Standings
from tournaments.state.waiting import WaitingList

MOST_NAMED = 200


@dataclass
class Attendance:
    standings: Standings

    def __post_init__(self) -> None:
        self.tournament, self.waiting_list = self.standings.tournament, WaitingList(self.standings)

    @property
    def coming(self) -> int:
        """Those who have entered, and those for whom a seat is held."""
        return self.standings.field.left + self.waiting_list.seats_held

    @cached_property
    def summary(self) -> str:
        """Such as “14 of 18, 2 waiting”."""
        number, cap = self.tournament.number, self.standings.cap
        message = pgettext("reply", "{count} in") if cap is None else _("{count} of {cap}")
        parts = [message.format(count=number(self.coming), cap=number(cap or 0))]
        if waiting := self.waiting_list.without_seats:
            parts.append(_("{count} waiting").format(count=number(waiting)))
        if maybe := self.tournament.flight.sign_ups.open().filter(answer=Reply.MAYBE).count():
            parts.append(_("{count} maybe").format(count=number(maybe)))
        return ", ".join(parts)

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """Under each heading, if the host allows it. An In that staff must accept is left out."""
        groups: dict[str, list[str]] = {
            pgettext("reply", "In"): [],
            _("Waiting"): [],
            _("Maybe"): [],
            pgettext("reply", "Out"): [],
        }
        # During play, a name on the list could give away a bust that a delay holds back.
        is_shown = self.tournament.show_replies and not self.tournament.flight.clock_started
        for place in self.waiting_list.replies()[:MOST_NAMED] if is_shown else ():
            sign_up = place.sign_up
            if not place.waiting:
                answer = Reply.IN if sign_up.entry_id else Reply(sign_up.answer)
                groups[str(answer.label)].append(sign_up.name)
            elif place.position:
                groups[_("Waiting")].append(sign_up.name)
        return {heading: names for heading, names in groups.items() if names}
