"""The room code, which the screens call the Player QR code."""

from django.test import Client


def room_code(game):
    """The path that the room code leads to."""
    return game.get("links")["room_code_path"]


def in_the_room(game, browser=None):
    """A browser that has scanned the room code."""
    browser = browser or Client()
    assert browser.get(room_code(game)).status_code == 302
    return browser
