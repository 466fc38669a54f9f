"""Laying out a tournament's display, from the form on Screens."""

from accounts.models import Role
from common.revisions import Stale, revision_of
from engine.translation import gettext as _
from tournaments.log.body import Body
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.models import Event
from tournaments.rules.display import Display
from tournaments.setup.commands.settings import Settings, change_settings


class DisplayForm(Display, Body):
    revision: str = ""  # of the layout that the form began with


@command("display", Role.DIRECTOR, after_finish=True, in_api=False)
def lay_out_display(run: Run, body: DisplayForm) -> Event:
    """The API changes the setting `display` itself."""
    display = Display.model_validate(body.model_dump(include=set(Display.model_fields)))
    if body.revision not in ("", revision_of(run.tournament.display)):
        raise Stale(_("the display’s layout"))
    return change_settings.as_step(run, Settings(display=display))
