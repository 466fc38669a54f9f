from django.test import Client


def room_code(game):
    """Where the player QR code leads."""
    return game.get("links")["room_code_path"]


def in_the_room(game, browser=None):
    """A browser that has scanned it."""
    browser = browser or Client()
    assert browser.get(room_code(game)).status_code == 302
    return browser
