"""Protecting the result of a played tournament that is also a recurring event's template.

A director who edits the template for next week could otherwise change last week's result.
"""

from engine.translation import gettext as _
from tournaments.log.run import Run

# Changing one of these terms changes a finished result. The rest affect only later sales and play.
TERMS_OF_THE_RESULT = {
    *("starts_at", "guarantee_minor", "added_minor", "league_minor", "league_percent"),
    *("seat_minor", "target", "time_zone", "guaranteed_prizes_minor"),
}


def check_result_may_change(run: Run) -> None:
    """Refuse, unless overruled, if the tournament has finished and is a template."""
    tournament = run.tournament
    if tournament.finished_at and (series := tournament.template_of.first()):
        message = _(
            "That would change the result of this night, which has been played. To change only "
            "later nights, press “Make a separate template” on the recurring event {name}. "
            "After that, this night can be corrected too."
        )
        run.refuse_unless_overruled(message.format(name=series.name))
