"""Several languages at once, and every screen in a language with longer words."""

from playwright.sync_api import expect

from tests.browser import PHONE, TV
from tests.support.api import Night
from tests.support.tables import Dealer


def test_a_german_phone_a_brazilian_phone_and_a_swedish_tv_follow_one_tournament(house, device):
    server, api = house
    game = Night.create(api, 3, language="sv", locale="sv_SE", currency="SEK")
    german, brazilian = device(server, PHONE, locale="de-DE"), device(server, PHONE, locale="pt-BR")
    tv = device(server, TV, locale="en-US")
    game.do("clock/start")
    dealer = Dealer(game).start(10_000, 10_000, 10_000)
    tv.goto(f"/t/{game.slug}/display?show=table&table=1")
    for phone in (german, brazilian):
        phone.goto(f"/t/{game.slug}/tables/1")
    dealer.deal()
    dealer.play("1500")
    for screen, raises in ((german, "erhöht"), (brazilian, "aumenta"), (tv, "höjer")):
        expect(screen.locator(".commentary")).to_contain_text(raises)
        expect(screen.locator(".commentary")).to_contain_text("1\xa0500")

    tv.goto(f"/t/{game.slug}/display")
    for phone in (german, brazilian):
        phone.goto(f"/t/{game.slug}/")
    game.do("clock/jump", level=2)
    for screen, level in ((german, "Level 2"), (brazilian, "Nível 2"), (tv, "Nivå 2")):
        expect(screen.get_by_text(level).locator("visible=true").first).to_be_visible()

    german.locator(".menu summary").tap()
    german.locator("[data-switch-language]").select_option("fr")
    expect(german.get_by_text("Niveau 2").locator("visible=true").first).to_be_visible()
