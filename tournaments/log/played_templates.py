"""A recurring event's template may have been played, so an edit for next week can reach back."""

from django.utils.translation import gettext as _

from tournaments.log.run import Run

# The other terms price later sales, or rule later play.
TERMS_OF_THE_RESULT = {
    *("starts_at", "guarantee_minor", "added_minor", "league_minor", "league_percent"),
    *("seat_minor", "target", "time_zone"),
}


def check_result_may_change(run: Run) -> None:
    tournament = run.tournament
    if tournament.finished_at and (series := tournament.template_of.first()):
        said = _(
            "That would change the result of this night, which has been played. To change only "
            "later nights, press “Make a separate template” on the recurring event {name}. "
            "After that, this night can be corrected too."
        )
        run.refuse_unless_overruled(said.format(name=series.name))
