"""A line for every display and phone."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from accounts.models import Role
from engine.refusal import Invalid, Refused
from tournaments.commands.facts import Fact
from tournaments.commands.frame import command
from tournaments.commands.run import Run
from tournaments.commands.words import Words


class Announced(Fact):
    kind = "announced"
    text: str  # empty if one was taken down
    before: str
    before_until: datetime | None

    def sentence(self, words: Words) -> str:
        said = _("Announced: “{text}”") if self.text else _("The announcement was taken down.")
        return said.format(text=self.text)

    def touched(self) -> set[str]:
        return {"announcement"}

    def undo(self, run: Run) -> None:
        run.save_flight(announcement=self.before, announced_until=self.before_until)


@command(Role.FLOOR, after_finish=True)
def announce(run: Run, text: str, minutes: int) -> Announced:
    """Show a line on every display and phone, in place of any that is up."""
    if not text:
        raise Invalid(_("Type what to announce."))
    return _show(run, text, run.now + timedelta(minutes=minutes))


@command(Role.FLOOR, after_finish=True)
def take_down(run: Run) -> Announced:
    """Take the announcement down before its time."""
    if not (run.flight.announced_until and run.flight.announced_until > run.now):
        raise Refused(_("No announcement is up."))
    return _show(run, "", None)


def _show(run: Run, text: str, until: datetime | None) -> Announced:
    fact = Announced(
        text=text, before=run.flight.announcement, before_until=run.flight.announced_until
    )
    run.save_flight(announcement=text, announced_until=until)
    return fact
