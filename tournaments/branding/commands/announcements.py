"""Announcements: a line that every display and phone shows for a few minutes."""

from datetime import datetime, timedelta
from typing import Annotated

from pydantic import Field

from accounts.models import Role
from common.field_types import NOT_BOOL, ONE_LINE
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from tournaments.log.body import Body
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words


class Announced(Fact):
    kind = "announced"
    may_change_results = False
    typed_fields = ("text", "before")
    text: str  # empty if one was taken down
    before: str
    before_until: datetime | None

    def sentence(self, words: Words) -> str:
        template = _("Announced: “{text}”") if self.text else _("The announcement was taken down.")
        return template.format(text=self.text)

    def touched(self) -> set[str]:
        return {"announcement"}

    def undo(self, run: Run) -> None:
        run.save_flight(announcement=self.before, announced_until=self.before_until)


class Announcement(Body):
    text: Annotated[str, Field(max_length=200), ONE_LINE]
    minutes: Annotated[int, Field(ge=1, le=240), NOT_BOOL] = 5


@command("announcements", Role.FLOOR, after_finish=True)
def announce(run: Run, body: Announcement) -> Announced:
    """Show a line on every display and phone, in place of any that is up."""
    if not body.text:
        raise Invalid(_("Type what to announce."))
    return _show(run, body.text, run.now + timedelta(minutes=body.minutes))


@command("announcements/take-down", Role.FLOOR, after_finish=True)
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
