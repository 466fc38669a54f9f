import pytest

from tests.tournaments.branding.samples import picture, wav

MARKUP = "<script>x</script>"
TYPED = {"name": "The Crown", "background": "#ffffff", "accent": "#ffff00", "ticker": "Quiz"}
CHIP = {"value-3": "2.5k", "colour-3": "#c62828", "spots-3": "#ffffff"}


def send(browser, path, content=b""):
    return browser.post(path, content, "application/octet-stream")


def test_a_director_makes_a_look_and_the_new_tournament_form_has_it_picked(director, api):
    page = director.post("/looks", {"name": "The Crown"})["Location"]
    assert director.post(page, TYPED | CHIP).status_code == 302
    look = api.get(page)
    assert look["chips"] == [{"value": 2500, "colour": "#c62828", "spots": "#ffffff"}]
    assert f'<option value="{look["id"]}" selected>The Crown' in director.get("/new").text
    assert "already" in director.post("/looks", {"name": "The Crown"}).text
    assert director.post(page, {"delete": ""})["Location"] == "/looks"
    api.get(page, 404)


@pytest.mark.parametrize("value", ["lots", "0", "9" * 30])
def test_a_bad_chip_is_marked_and_the_rest_is_kept(director, look, value):
    page = director.post(look, TYPED | CHIP | {"value-3": value})
    assert page.status_code == 422
    assert all(kept in page.text for kept in ("Quiz", "#ffff00", 'id="id_value-3_error"'))


def test_the_page_saves_files_one_by_one_and_says_why_it_refuses_one(director, api, look, night):
    game = night(look_id=None)
    for path, content in [("logo", picture()), ("slides", picture()), ("sounds/move", wav())]:
        assert send(director, f"{look}/{path}", content).status_code == 200
    send(director, f"{look}/slides/{api.get(look)['slides'][0]['id']}?caption=Ale")
    send(director, f"{look}/logo?remove")
    send(director, f"{look}/tournaments/{game.slug}")
    worn = game.get("look")["look"]
    assert (worn["logo"], worn["slides"][0]["caption"], [*worn["sounds"]]) == (
        None,
        "Ale",
        ["move"],
    )
    assert "SVG" in send(director, f"{look}/slides", b"<svg/>").json()["detail"]
    assert send(director, f"{look}/sounds/slide", wav()).status_code == 404


def test_the_preview_shows_what_is_not_yet_saved(director, api, look):
    assert "ffffff-ffff00.css" in director.get(f"{look}/preview", TYPED).text
    assert "5c1326-f2b544.css" in director.get(f"{look}/preview").text
    assert "--look-text: #000000;" in director.get("/looks/colours/ffffff-ffff00.css").text


def test_every_screen_wears_the_look_and_its_text_stays_text(api, look, night, client, director):
    game = night()
    api.post(look, {"name": MARKUP, "ticker": MARKUP})
    api.post(f"{look}/slides?caption={MARKUP}", picture())
    logo = api.post(f"{look}/logo", picture("red"))["logo"]
    game.do("ticker", text=f"</textarea>{MARKUP}")
    for path in ("/display", *(f"/t/{game.slug}/{page}" for page in ("display", "blinds", ""))):
        page = client.get(path).text
        assert (logo in page, "5c1326-f2b544.css" in page, MARKUP in page) == (True, True, False)
    assert "Light blue" in client.get(f"/t/{game.slug}/blinds").text
    for path in ("/looks", look, f"{look}/preview", f"/t/{game.slug}/sheets/ticker"):
        page = director.get(path).text
        assert ("&lt;script&gt;" in page, MARKUP in page) == (True, False)


def test_the_rotation_takes_in_each_slide(api, look, night, client):
    display = f"/t/{night(buy_in_minor=0).slug}/display"
    assert client.get(display, {"show": "slides"}).context["panel"] == "clock"
    for colour in ("red", "blue"):
        api.post(f"{look}/slides", picture(colour))
    query, seen = "?show=rotation", []
    for _turn in range(4):
        context = client.get(display + query).context
        seen.append((context["panel"], context["page"].number))
        query = context["next_url"]
    assert seen == [("clock", 1), ("slides", 1), ("slides", 2), ("clock", 1)]


def test_the_lobby_wears_only_a_look_that_is_meant_for_it(api, look, client):
    other = api.post("/looks", {"name": "Home", "ticker": "Door code 1234"})["id"]
    assert "Door code" not in client.get("/display", {"look": other}).text
    api.post(f"/looks/{other}", {"in_lobby": True})
    assert "Door code" in client.get("/display", {"look": other}).text
    assert "Pies" in client.get("/display").text


def test_nobody_but_a_director_opens_or_changes_a_look(look, night, browser_of, client):
    slug = night().slug
    assert client.get(look)["Location"].startswith("/login")
    for other in (browser_of("floor"), browser_of("director", slug)):
        for path in ("/looks", look, f"{look}/preview"):
            assert other.get(path).status_code == 403
        for path in ("", "/logo", "/slides", "/slides/1", "/sounds/move", f"/tournaments/{slug}"):
            assert [send(each, look + path).status_code for each in (other, client)] == [403, 403]


def test_a_name_stays_text_in_a_list_to_choose_from(director):
    director.post("/looks", {"name": MARKUP})
    assert "selected>&lt;script&gt;x&lt;/script&gt;</option>" in director.get("/new").text
