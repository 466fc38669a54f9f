"""What merging two players would do to a league, in which a player scores only once a night."""

from collections.abc import Iterator

from common import dates
from engine.translation import gettext as _
from leagues import rankings
from leagues.models import Night, Season
from tournaments.identity.merging import Merge


def obstacles(merge: Merge) -> Iterator[str]:
    """Refuse a merge if both have an imported result on one night.

    Only a director can say which result is right, or whether their points should be added up.
    """
    both = Night.objects.filter(results__player=merge.kept).filter(results__player=merge.duplicate)
    for night in both.distinct().select_related("season__league").order_by("id"):
        message = _(
            "Both have a result on {night} in {season}, and only the better would count. "
            "If they are one person, first edit that night so that only one of them is in it."
        )
        day = dates.show(night.date) if night.date else _("an imported night")
        yield message.format(night=night.name or day, season=night.season.title)


def warnings(merge: Merge) -> Iterator[str]:
    for shared in merge.shared:
        if len({entry.player_id for entry in shared.standing}) > 1 and not shared.obstacle:
            for night in shared.tournament.league_nights.select_related("season__league"):
                message = _("Only their better finish in {event} will score in {season}.")
                yield message.format(event=shared.tournament.name, season=night.season.title)


def outdate_rankings(merge: Merge) -> None:
    """Call this while the duplicate still has its records."""
    seasons = Season.objects.filter(rankings.with_a_line_for(merge.duplicate))
    rankings.note_change(seasons.values("pk"))
