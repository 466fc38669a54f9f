"""Turning barred players away. These sentences are for staff, and no phone may be sent one."""

from django.utils.translation import gettext as _

from players import bars
from tournaments.log.run import Run
from tournaments.models import Player
from tournaments.state.player_visibility import Visibility


def check_not_barred(run: Run, player: Player | None) -> None:
    """Ask before any other house rule: one overruling sets aside all of them, seen or not.

    One who is not saved yet is refused if they have a barred player's name or member number.
    """
    if player is None:
        return
    day, seen = run.tournament.date_at(run.now), Visibility(run.caller.actor).bar
    if bar := seen(bars.of([player], day).get(player.pk)):
        run.refuse_unless_overruled(bar.sentence)
    elif player.pk is None and (alike := seen(bars.lookalikes([player], day)[0])):
        said = _("If this is somebody else, add them at the desk as a new player.")
        run.refuse_unless_overruled(f"{alike.sentence} {said}")
