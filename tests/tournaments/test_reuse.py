"""What a page reuses from an earlier drawing must never be out of date."""

from django.test import Client


def test_the_lobby_shows_a_change_at_once_and_manage_only_to_staff(night, director):
    game = night(3, name="Before", public=True)
    assert b"Manage" in director.get("/").content
    assert b"Manage" not in Client().get("/").content
    game.do("settings", name="After")
    assert b"After" in Client().get("/").content


def test_the_console_shows_a_new_name_and_an_undo(night, director, api):
    game = night(3)
    entered = game.enter("Zia Quince")
    address = f"/t/{game.slug}/console"
    assert "4 of 9" in (page := director.get(address).content.decode())
    assert "Zia Quince entered" in page
    api.post(f"/players/{game.entry(entered['id'])['player_id']}", {"name": "Zia Brook"})
    game.undo(entered)
    assert "3 of 9" in (page := director.get(address).content.decode())
    assert "Quince" not in page
    assert 'class="undone"' in page


def test_a_retry_that_could_be_done_again_has_no_second_effect(night, api):
    game = night(3)
    first, again = (api.post(f"{game.path}/entries", {}, key="once") for _try in range(2))
    assert (again, game.state["entries"]) == (first, 4)
