"""The results as a CSV file."""

from collections.abc import Iterator, Sequence

from django.http import HttpResponse

from common import money
from common.downloads import attachment
from engine.translation import gettext as _
from spreadsheets.export import as_csv
from tournaments.state.listings import by_standing, eliminators, lines
from tournaments.state.standings import Standings


def results_csv(standings: Standings) -> HttpResponse:
    content = as_csv(result_rows(standings), standings.tournament.locale)
    return attachment(content, f"{standings.tournament.slug}-results.csv")


def result_rows(standings: Standings) -> Iterator[Sequence[object]]:
    tournament = standings.tournament
    knockouts = eliminators(tournament)
    yield [
        _("Place"),
        _("Name"),
        _("Prize"),
        _("Currency"),
        _("Entry"),
        _("Knocked out by"),
        _("Out at"),
        *[_("Bounties")] * bool(tournament.bounty_minor),
        *[_("Flight")] * tournament.has_flights,
    ]
    entries = standings.delayed.listed(tournament.entries.valid().with_seats())
    for line in lines(standings, by_standing(standings, entries)):
        entry, prize = line.entry, line.finish.prize_minor if line.finish else None
        out_at = entry.busted_at.astimezone(tournament.zone) if entry.busted_at else None
        yield [
            line.finish.place if line.finish else "",
            entry.name,
            "" if prize is None else money.major(prize, tournament.currency),
            tournament.currency,
            entry.bullet,
            ", ".join(winner.name for winner in knockouts.get(entry.pk, []) if line.finish),
            f"{out_at:%Y-%m-%d %H:%M}" if out_at else "",
            *[money.major(line.bounties_won_minor, tournament.currency)]
            * bool(tournament.bounty_minor),
            *[line.flight] * tournament.has_flights,
        ]
