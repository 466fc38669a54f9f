from playwright.sync_api import expect

from tests.browser import TV, faults_in_layout, go, press, shown
from tests.browser.test_display import LISTEN
from tests.support import eventually
from tests.support.api import Night
from tests.tournaments.branding.samples import picture, wav

# Notes when a long recording is ready, and how long each one is that the page plays.
RECORDINGS = """window.played = [];
const copy = AudioBuffer.prototype.copyToChannel;
AudioBuffer.prototype.copyToChannel = function (...all) {
  copy.apply(this, all);
  window.ready = true;
};
const play = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  played.push(this.buffer.duration);
  play.call(this);
};"""


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_a_look_is_set_up_on_one_page_and_an_open_display_follows(house, device, staff):
    server, api = house
    game = Night.create(api, look_id=None)
    tv, page = device(server, TV), staff(game, "settings")
    tv.goto(f"/t/{game.slug}/display")
    go(page, "Logo and colours")
    page.get_by_label("Name").fill("The Crown")
    press(page, "Create the branding")
    press(page, "Cream")
    page.get_by_role("button", name="Start with").click()
    page.get_by_label("Colour 1", exact=True).select_option(label="Brown")
    page.get_by_label("The venue’s lines").fill("Pies until ten")
    large = file("large.png", picture() + bytes(7 * 2**20))
    page.get_by_label("Add slides").set_input_files([file("ad.jpg", b"%PDF-1.7"), large])
    expect(page.get_by_text("ad.jpg: That is a PDF")).to_be_visible()
    expect(page.get_by_label("Caption of slide 1")).to_be_visible()
    page.get_by_label("Choose a logo").set_input_files(file("logo.png", picture()))
    preview = page.frame_locator("#preview")
    expect(preview.get_by_alt_text("The Crown")).to_be_visible()
    expect(preview.locator("#ticker")).to_have_text("Pies until ten")
    assert faults_in_layout(page) == []
    press(page, "Save the branding")
    press(page, f"Use it : {game.state['name']}")

    expect(tv.get_by_alt_text("The Crown")).to_be_visible()
    expect(tv.get_by_text("Pies until ten")).to_be_visible()
    expect(tv.locator("#legend .body").first).to_have_attribute("fill", "#70452a")
    expect(shown(tv, "bigTime")).to_have_css("color", "rgb(0, 0, 0)")


def test_a_slide_keeps_the_time_in_view_and_gives_way_to_an_announcement(house, device):
    server, api = house
    look = api.post("/looks", {"name": "The Anchor"})["id"]
    api.post(f"/looks/{look}/slides?caption=Ale", picture())
    game = Night.create(api, look_id=look)
    game.do("clock/start")
    tv = device(server, TV)
    tv.goto(f"/t/{game.slug}/display")
    expect(shown(tv, "level")).to_have_text("Level 1")
    expect(tv.get_by_text("Ale", exact=True)).to_be_hidden()
    game.do("clock/jump", position=2)
    expect(tv.get_by_text("Ale", exact=True)).to_be_visible()
    expect(shown(tv, "bigTime")).to_be_in_viewport(ratio=1)
    game.do("announcements", text="Seats, please")
    expect(tv.get_by_text("Seats, please")).to_be_visible()
    assert tv.get_by_text("Ale", exact=True).is_hidden()


def test_a_venues_sound_plays_once_and_one_that_will_not_decode_chimes(house, device):
    server, api = house
    look = api.post("/looks", {"name": "The Bell"})["id"]
    api.post(f"/looks/{look}/sounds/level", wav(20))
    api.post(f"/looks/{look}/sounds/announcement", b"fLaC" + bytes(200))
    game = Night.create(api, look_id=look)
    game.do("clock/start")
    tv = device(server, TV)
    tv.add_init_script(LISTEN + RECORDINGS)
    tv.goto(f"/t/{game.slug}/display")
    tv.mouse.click(900, 500)
    eventually(lambda: tv.evaluate("window.ready && document.getElementById('unlock').hidden"))
    game.do("clock/set", seconds=300)
    jump = game.do("clock/jump", level=2)
    eventually(lambda: tv.evaluate("played") == [15])
    game.undo(jump)  # back to the middle of a level, as after a reconnect
    game.do("announcements", text="Seats, please")
    eventually(lambda: tv.evaluate("notes") == 2)
    assert tv.evaluate("played") == [15]


def test_the_server_holds_each_kind_of_upload_to_its_own_limit(house):
    _server, api = house
    for path, most in [("/looks/1/logo", 25), ("/looks/1/sounds/move", 10)]:
        assert f"{most} MB" in api.post(path, bytes((most + 2) * 2**20), 413)["detail"]
