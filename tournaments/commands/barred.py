"""Turning barred players away. These sentences are for staff, and no phone may be sent one."""

from django.utils.translation import gettext as _

from tournaments import bars
from tournaments.commands.run import Run
from tournaments.identity.visibility import Visibility
from tournaments.models import Player


def check_not_barred(run: Run, player: Player | None) -> None:
    """Ask before any other house rule: one overruling sets aside all of them, seen or not.

    One who is not saved yet is refused if they have a barred player's name or member number.
    """
    if player is None:
        return
    day, seen = bars.day_at(run.tournament, run.now), Visibility(run.caller.actor).bar
    if bar := seen(bars.of([player], day).get(player.pk)):
        run.house_rule(bar.sentence)
    elif player.pk is None and (alike := seen(bars.lookalikes([player], day)[0])):
        said = _("If this is somebody else, add them at the desk as a new player.")
        run.house_rule(f"{alike.sentence} {said}")
