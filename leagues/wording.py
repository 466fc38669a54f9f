"""Points and a season's rules, as they are shown."""

from decimal import Decimal
from functools import lru_cache

from babel import numbers
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from engine.translation import ngettext
from leagues.models import Season
from leagues.rules.scoring import TieBreak
from leagues.season import SeasonTable

TIE_BREAKS = {
    TieBreak.FINISHES: gettext_lazy("better finishes"),
    TieBreak.KNOCKOUTS: gettext_lazy("more knockouts"),
    TieBreak.NIGHTS: gettext_lazy("more nights played"),
    TieBreak.LATEST: gettext_lazy("the better latest night"),
}


@lru_cache(maxsize=4096)  # a grid has thousands of cells, and few values
def points(value: Decimal | int, locale: str) -> str:
    return numbers.format_decimal(value, "#,##0.##", locale).replace("-", "−")


def progress(table: SeasonTable) -> str:
    return progress_after(table.season, len(table.counted))


def progress_after(season: Season, count: int) -> str:
    scoring = season.scoring
    if not count:
        return _("No night has finished")
    after = ngettext("after {count} night", "after {count} nights", count).format(count=count)
    title = _("Final standings {after}") if season.finished else _("Standings {after}")
    best = [_("best {count} count").format(count=scoring.best)] if scoring.best else []
    return " · ".join([title.format(after=after), *best])


def rules(season: Season) -> list[str]:
    """Describe a season's scoring in sentences, apart from its formula."""
    scoring, locale = season.scoring, season.league.locale
    sentences = [
        ngettext(
            "A player’s best result counts.", "A player’s best {count} results count.", scoring.best
        ).format(count=scoring.best)
        if scoring.best
        else _("Every result counts."),
        _("Players who tie for a place share the points of the places that they cover.")
        if scoring.tied_places == "share"
        else _("Players who tie for a place each get its points."),
    ]
    bonuses = [
        template.format(points=points(value, locale), count=scoring.regular_nights)
        for value, template in [
            (scoring.night_bonus, _("{points} for each night played")),
            (scoring.knockout_bonus, _("{points} for each knockout")),
            (scoring.win_bonus, _("{points} for each win")),
            (
                scoring.regular_bonus,
                ngettext(
                    "{points} for playing one night",
                    "{points} for playing {count} nights",
                    scoring.regular_nights,
                ),
            ),
        ]
        if value
    ]
    if bonuses:
        sentences.append(
            _("Bonus points, which are never dropped: {list}.").format(list="; ".join(bonuses))
        )
    if not scoring.tie_breaks:
        return [*sentences, _("Players on equal points share a rank.")]
    order, *later = (str(TIE_BREAKS[tie_break]) for tie_break in scoring.tie_breaks)
    for tie_break in later:
        order = _("{first}, then {second}").format(first=order, second=tie_break)
    ties = _("Equal points are parted by {order}. Players who are still level share a rank.")
    return [*sentences, ties.format(order=order)]
