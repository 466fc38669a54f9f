"""Each reader as a function of a file's bytes or text, and the user's choices."""

from types import SimpleNamespace

from leagues.files import results
from players.files import rosters
from spreadsheets.grid import Choices
from tournaments.prizes.files import payout_tables
from tournaments.rules import structure
from tournaments.setup.files import structures


def opened(subject, data, choices):
    return subject.open(data.encode() if isinstance(data, str) else data, Choices(**choices))


def read_players(data, **choices):
    grid = opened(rosters.ROSTER, data, choices)
    return SimpleNamespace(players=rosters.read_players(grid), **grid.summary())


def read_structure(data, **choices):
    grid = opened(structures.STRUCTURE, data, choices)
    sheet = SimpleNamespace(levels=structures.read_structure(grid), **grid.summary())
    sheet.warnings += structure.warnings(sheet.levels)
    return sheet


def read_payouts(data, **choices):
    grid = opened(payout_tables.PAYOUTS, data, choices)
    return SimpleNamespace(table=payout_tables.read_payouts(grid), **grid.summary())


def read_results(data, currency="USD", locale="en_US", figures="", dates="", **choices):
    grid = opened(results.LEAGUE_RESULTS, data, choices)
    nights = results.read_results(grid, currency, locale, figures, dates)
    return SimpleNamespace(nights=nights, **grid.summary())
