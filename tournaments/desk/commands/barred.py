"""Turning barred players away. The refusals are for staff, and must never reach a player."""

from engine.translation import gettext as _
from players import bars
from tournaments.log.run import Run
from tournaments.models import Player
from tournaments.state.player_visibility import Visibility


def check_not_barred(run: Run, player: Player | None) -> None:
    """Refuse a barred player, or an unsaved one with a barred player's name or member number.

    Call this before any other overrulable check. A director who overrules one refusal overrules
    them all, so the bar must be the one that they are shown.
    """
    if player is None or not run.anyone_is_barred:
        return
    day, as_visible = run.tournament.date_at(run.now), Visibility(run.caller.actor).bar
    if bar := as_visible(bars.by_player([player], day).get(player.pk)):
        run.refuse_unless_overruled(bar.sentence)
    elif player.pk is None and (namesake_bar := as_visible(bars.lookalikes([player], day)[0])):
        advice = _("If this is somebody else, add them at the desk as a new player.")
        run.refuse_unless_overruled(f"{namesake_bar.sentence} {advice}")
