"""The import screen, and the page for The Tournament Director's files."""

from playwright.sync_api import expect

from tests.browser import press, toast
from tests.leagues import Season
from tests.spreadsheets.samples import save, workbook
from tests.support.api import Night
from tests.tdt import tdt, zip_of


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_roles_and_rows_change_the_result_and_are_remembered(house, staff):
    season = Season.create(house[1], "Grid League")
    page = staff(Night.create(house[1]), "console")
    page.goto(f"{season.path}/import")
    text = "Spelare,Red Lion,Week 2,Profit{}\nAda Grid,10,6,40{}\nThe House,5,5,0\nIvo Grid,6,10,-5"
    page.get_by_label("Paste it here").fill(text.format("", ""))
    expect(page.locator("#preview")).to_contain_text("left out: “Red Lion”, “Profit”")
    page.get_by_label("Role of column B").select_option(label="Points of a night")
    page.get_by_label("Read row 3").uncheck()
    expect(page.locator("#preview")).to_contain_text("2 players")
    page.get_by_label("Paste it here").fill("Our league\n" + text.format("", ""))
    expect(page.get_by_label("Read row 5")).to_be_checked()
    expect(page.get_by_label("Read row 4")).not_to_be_checked()
    expect(page.locator("#preview h2")).to_have_text("2 nights to import")
    press(page, "Import these results")
    expect(toast(page)).to_contain_text("Nights added: 2")

    page.goto(f"{season.path}/import")
    page.get_by_label("Paste it here").fill(text.format(",Week 3", ",7"))
    expect(page.get_by_label("Read row 3")).not_to_be_checked()
    expect(page.locator("#preview h2")).to_have_text("One night to import")
    press(page, "Import these results")
    expect(toast(page)).to_contain_text("Nights added: 1. Replaced: 0")
    assert season.points == {"Ada Grid": 23, "Ivo Grid": 16}


def test_a_refused_file_can_be_put_right_in_the_grid_and_another_sheet_chosen(house, staff):
    game = Night.create(house[1])
    page = staff(game, "players/import")
    book = workbook(Old=[["Name"], ["Gil Old"]], New=[["Name", "Name"], ["Ada Left", "Ivo Right"]])
    page.get_by_label("Or choose").set_input_files(file("list.xlsx", save(book)))
    expect(page.locator("#preview")).to_contain_text("Gil Old")
    page.get_by_label("Sheet").select_option("New")
    expect(page.locator("#preview")).to_contain_text("could both be “Name”")
    page.get_by_label("Role of column A").select_option(label="Leave out")
    expect(page.locator("#preview")).to_contain_text("Ivo Right")
    press(page, "Enter these players")
    expect(toast(page)).to_contain_text("Ivo Right")

    page.goto(f"/t/{game.slug}/players/import")
    book = workbook(
        First=[["Name", "Name"], ["A B", "C D"]], New=[["Name", "Name"], ["E F", "G H"]]
    )
    page.get_by_label("Or choose").set_input_files(file("list.xlsx", save(book)))
    expect(page.locator("#preview")).to_contain_text("G H")
    page.get_by_label("Or choose").set_input_files(
        file("list.csv", "Νίκος Ζέρβας".encode("cp1253"))
    )
    page.get_by_label("Letters").select_option(label="Greek")
    expect(page.locator("#preview")).to_contain_text("Νίκος Ζέρβας")


def test_many_files_and_a_zip_are_read_with_progress(house, staff):
    page = staff(Night.create(house[1]), "console")
    page.goto("/tdt")
    files = [file(f"{week}.tdt", tdt(week=week)) for week in range(3)]
    more = [file("old.zip", zip_of(tdt(), tdt(week=9))), file("notes.tdt", b"junk")]
    page.get_by_label("Drop .tdt files").set_input_files(files + more)
    expect(page.locator("#reading")).to_contain_text("Read 5 of 5")
    expect(page.locator("#preview h2")).to_contain_text("4 nights to import")
    expect(page.locator("#preview")).to_contain_text("2 files left out")
    press(page, "Import these nights")
    expect(toast(page)).to_contain_text("Nights added: 4")
