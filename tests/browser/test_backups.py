from playwright.sync_api import expect

from tests.browser import LAPTOP, TV
from tests.support.api import Night


def test_a_downloaded_backup_is_restored_and_open_screens_go_back_with_it(laptop, device):
    server = laptop.serve()
    game = Night.create(laptop.api(server), 6)
    game.do("clock/start")
    link = game.api.post("/staff/links", {"label": "Director", "role": "director"})
    director, display = device(server, LAPTOP), device(server, TV)
    director.goto(link["path"])
    director.locator(".menu summary").click()
    director.get_by_role("link", name="Backups").click()
    with director.expect_download() as download:
        director.get_by_role("link", name="Download a backup").click()
    file = laptop.folder / download.value.suggested_filename
    download.value.save_as(file)

    game.bust(*game.ids[:2])
    director.goto(f"/t/{game.slug}/console")
    display.goto(f"/t/{game.slug}/display")
    left = display.locator("[data-show=players]").first
    expect(left).to_have_text("4 / 6")
    expect(director.locator("#latest")).to_contain_text("Ada Ashby and Bram Ashby")

    server.stop()
    assert laptop.run("restore", file, "--replace").returncode == 0
    laptop.serve(port=server.port)
    expect(left).to_have_text("6")
    expect(director.locator("#latest")).not_to_contain_text("Ada Ashby and Bram Ashby")
    game.bust(game.ids[-1])
    expect(left).to_have_text("5 / 6")
    expect(director.locator("#latest")).to_contain_text("Finn Ashby")
