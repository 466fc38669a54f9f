"""A tournament in play with its console open, and the proof that all of it has recovered."""

import re

from playwright.sync_api import expect

from tests.browser import seconds_on, shown
from tests.support import eventually
from tests.support.api import Night, level

ROW = 3000


def running(api, **terms):
    game = Night.create(api, 12, levels=[level(100 * n, ROW) for n in range(1, 9)], **terms)
    game.do("clock/start")
    return game


def open_console(page, game, address=""):
    link = game.api.post("/staff/links", {"label": "Director", "role": "director"})
    page.goto(f"{address}{link['path']}?next=/t/{game.slug}/console")
    page.evaluate("window.neverReloaded = true")
    return page


def levels_logged(game):
    return [event["data"]["level"] for event in game.logged("level_started")]


def end_the_level(game):
    """Gives the next level's number."""
    return game.do("clock/set", seconds=1)["clock"]["level"] + 1


def the_worker_changes_the_level(game):
    """With no command after it, nothing else could log it."""
    before, following = levels_logged(game), end_the_level(game)
    eventually(lambda: levels_logged(game) != before, 60)
    assert levels_logged(game) == [*before, following]


def shows_the_truth(console, game):
    """The figures, the list of the latest events and the clock, on a page that nobody touched."""
    name = f"Latecomer {game.state['version']}"
    state = game.enter(name)
    expect(console.locator("#latest")).to_contain_text(name, timeout=60_000)
    expect(shown(console, "players")).to_have_text(re.compile(rf"^{state['players_left']}\b"))
    expect(console.locator(".link-state")).to_be_hidden(timeout=60_000)
    expect(console.locator("#health")).to_be_hidden(timeout=60_000)
    eventually(lambda: abs(seconds_on(console, "time") - game.clock[1]) <= 2)
    assert console.evaluate("window.neverReloaded")
