from leagues.models import Import, ImportedResult
from tests.leagues import Season
from tournaments.models import Alias, Player

PAST = """Date,Player,Place
2026-01-08,Ada Ashby,1
2026-01-08,Bram Birch,2
2026-01-15,Bram Birch,1
2026-01-15,Cleo Corvo,5
"""


def names():
    return sorted(Player.objects.values_list("name", flat=True))


def test_a_league_switches_in_mid_season(season):
    season.play("Ada Bram")
    season.bring("Player,Week 1,Week 2\nAda,10,\nBram,7.5,20")
    assert season.points == {"Bram": 28.5, "Ada": 12}
    assert [night["status"] for night in season.items("nights")] == [
        *("imported", "imported", "finished")
    ]


def test_a_preview_stores_nothing(season):
    plan = season.preview(PAST)
    assert [(n["date"], n["entries"], n["verdict"]) for n in plan["nights"]] == [
        *(("2026-01-08", 2, "new"), ("2026-01-15", 5, "new"))
    ]
    assert (season.points, names()) == ({}, [])


def test_importing_twice_doubles_nothing_and_a_longer_sheet_adds_only_what_is_new(season):
    season.bring(PAST)
    before = season.points
    assert season.bring(PAST)["nights_skipped"] == 2
    assert season.points == before == {"Bram Birch": 6, "Ada Ashby": 2, "Cleo Corvo": 1}

    answer = season.bring(PAST.replace("Corvo,5", "Corvo,2") + "2026-01-22,Ada Ashby,1")
    assert [answer[f"nights_{n}"] for n in ("added", "replaced", "skipped")] == [1, 1, 1]
    assert season.points == {"Ada Ashby": 3, "Bram Birch": 3, "Cleo Corvo": 1}


def test_a_night_with_no_name_or_date_is_known_by_its_results(season):
    one, other = "Player,Place\nAda,1\nBram,2", "Player,Place\nBram,1\nAda,2"
    assert [season.bring(text)["nights_added"] for text in (one, one, other)] == [1, 0, 1]


def test_a_night_that_was_renamed_here_is_not_doubled_by_the_same_sheet(season):
    text = "Week,Player,Place\n" + "".join(f"1,{name},{n}\n" for n, name in enumerate("ABCDEF", 1))
    season.bring(text)
    season.do(f"nights/{season.items('nights')[0]['id']}", name="Opening night", date="2026-01-08")
    assert season.bring(text)["nights_skipped"] == 1


def test_a_night_on_the_day_of_a_tournament_is_warned_of(season):
    season.play("Ada Bram", starts_at="2026-01-08T19:00:00Z")
    [warning] = season.preview(PAST)["warnings"]
    assert "Both will count" in warning


def test_a_missing_buy_in_is_warned_of_if_the_formula_needs_it(season):
    season.do(preset="stakes")
    [warning] = season.preview(PAST)["warnings"]
    assert "counts as free" in warning


def test_a_night_with_no_date_follows_those_imported_before_it(season):
    season.bring(PAST)
    season.bring("Player,Place\nAda Ashby,1", name="Final")
    assert [night["name"] for night in season.items("nights")] == ["Night 1", "Night 2", "Final"]


def test_names_are_matched_to_the_directory_and_the_director_settles_the_doubtful(season, api):
    known = ["Søren Ravn", "Ada Ashby", "Sam Lee", "Sam Lee"]
    soren, ada, _sam, other_sam = (api.post("/players", {"name": name})["id"] for name in known)
    text = 'Player,Week 1\n"RAVN, SOREN",1st\nAda Ashbey,2\nSam Lee,3\nDov Dunn,4'
    people = {each["name"]: each for each in season.preview(text)["people"]}
    assert people["SOREN RAVN"]["player_id"] == soren
    assert [each["id"] for each in people["Ada Ashbey"]["maybe"]] == [ada]
    assert [each["verdict"] for each in people.values()] == ["known", "new", "ambiguous", "new"]
    assert "Row 4: several players" in season.bring(text, 409)["detail"]

    match = [f"{people['Ada Ashbey']['key']}:{ada}", f"{people['Sam Lee']['key']}:{other_sam}"]
    assert season.bring(text, match=match)["players_added"] == 1
    assert [line["player_id"] for line in season.standings["items"]][:3] == [soren, ada, other_sam]
    assert season.bring(text)["nights_skipped"] == 1  # and it need not be asked again


def test_removing_an_import_takes_away_only_the_players_whom_nothing_else_knows(season, api):
    api.post("/players", {"name": "Ada Ashby"})
    batch = season.bring(PAST)["id"]
    season.open("Dov").do("alternates", player_id=season.line("Bram Birch")["player_id"])
    assert [each["id"] for each in season.items("imports")] == [batch]
    season.do(f"imports/{batch}/delete")
    assert names() == ["Ada Ashby", "Bram Birch", "Dov"]
    assert (Import.objects.count(), ImportedResult.objects.count()) == (0, 0)


def test_an_imported_night_and_its_results_can_be_corrected(season):
    season.bring("Player,Place\nAda,1\nBram,2")
    night = f"nights/{season.items('nights')[0]['id']}"
    ada, bram = season.items(f"{night}/results")
    assert "at least 2" in season.do(night, 422, entries=1)["detail"]
    season.do(night, entries=10)
    season.do(f"{night}/results/{bram['id']}", place=1)
    assert season.points == {"Ada": 9.5, "Bram": 9.5}
    season.do(f"{night}/results/{bram['id']}", 422, place=None)
    season.do(f"{night}/results/{ada['id']}/delete")
    season.do(f"{night}/results", player_id=ada["player_id"], points=12)
    assert season.points == {"Ada": 12, "Bram": 10}
    season.do(f"{night}/delete")
    assert (season.items("imports"), names()) == ([], [])


def test_the_apps_own_files_can_be_imported(season, api):
    game = season.play("Ada Bram Cleo")
    for path in (f"{game.path}/results.csv", f"{season.path}/standings.csv"):
        fresh = season.create(api, formula="entries - place + 1")
        fresh.bring(api.send("GET", path).content)
        assert fresh.points == season.points


def test_two_spellings_matched_to_one_player_on_one_night_are_warned_of(api):
    season, player = Season.create(api), api.post("/players", {"name": "Jonathan Smith"})["id"]
    text = "Date,Player,Points\n2026-01-08,Jon Smith,10\n2026-01-08,Jonathon Smith,7"
    match = [f"{person['key']}:{player}" for person in season.preview(text)["people"]]
    (warning,) = season.preview(text, match=match)["warnings"]
    assert "lists Jonathan Smith more than once" in warning


def test_a_longer_sheet_leaves_corrections_and_erasures_in_the_nights_that_it_repeats(season, api):
    season.bring(PAST)
    night = f"nights/{season.items('nights')[0]['id']}"
    season.do(night, entries=10, date="2026-01-09")
    season.do(f"{night}/results/{season.items(f'{night}/results')[1]['id']}", place=3)
    api.post(f"/players/{season.line('Cleo Corvo')['player_id']}/erase")
    corrected, known = season.points, names()

    answer = season.bring(PAST + "2026-01-22,Ada Ashby,1")
    assert [answer[f"nights_{n}"] for n in ("added", "replaced", "skipped")] == [1, 0, 2]
    assert (season.points, names()) == (corrected | {"Ada Ashby": 11}, known)


def test_a_growing_sheet_keeps_a_merged_player_whole_and_an_erased_one_erased(season, api):
    season.bring(PAST)
    kept = api.post("/players", {"name": "Abraham Birch"})["id"]
    api.post(f"/players/{kept}/merge", {"duplicate_id": season.line("Bram Birch")["player_id"]})
    cleo = season.line("Cleo Corvo")["player_id"]
    api.post(f"/players/{cleo}/erase")
    newer = "Date,Player,Place\n2026-01-22,BRAM BIRCH,1\n2026-01-22,Cléo Corvo,2"
    assert "“BRAM BIRCH” was taken to be Abraham Birch" in season.preview(newer)["warnings"][0]
    assert season.bring(newer)["players_added"] == 0
    assert season.points == {"Abraham Birch": 8, "Ada Ashby": 2, f"Erased player {cleo}": 2}


def test_a_player_who_was_merged_before_aliases_were_kept_is_found_by_their_results(season, api):
    season.bring(PAST)
    kept = api.post("/players", {"name": "Abraham Birch"})["id"]
    api.post(f"/players/{kept}/merge", {"duplicate_id": season.line("Bram Birch")["player_id"]})
    Alias.objects.all().delete()
    assert season.bring(PAST + "2026-01-22,Bram Birch,1")["players_added"] == 0


def test_a_renamed_player_and_a_chosen_match_are_remembered(season, api):
    season.bring(PAST)
    api.post(f"/players/{season.line('Ada Ashby')['player_id']}", {"name": "Ada Quill"})
    text, bram = "Date,Player,Place\n{},Ada Ashby,1\n{},Bram,2", season.line("Bram Birch")
    [key] = (
        p["key"]
        for p in season.preview(text.format(*["2026-02-01"] * 2))["people"]
        if p["name"] == "Bram"
    )
    season.bring(text.format(*["2026-02-01"] * 2), match=f"{key}:{bram['player_id']}")
    season.bring(text.format(*["2026-02-08"] * 2))
    assert names() == ["Ada Quill", "Bram Birch", "Cleo Corvo"]


def days_of(season):
    return [night["date"][5:] for night in season.items("nights")]


def test_a_corrected_date_moves_its_night_and_keeps_corrections_made_here(season):
    season.bring(PAST)
    night = f"nights/{season.items('nights')[1]['id']}"
    season.do(f"{night}/results/{season.items(f'{night}/results')[1]['id']}", place=4)
    answer = season.bring(PAST.replace("01-15", "01-16"))
    assert "with its date corrected" in answer["warnings"][0]
    assert days_of(season) == ["01-08", "01-16"]
    assert season.line("Cleo Corvo")["results"][0]["place"] == 4


def test_dates_that_all_move_on_a_week_move_their_nights(season):
    first = "2026-01-01,Dov Dunn,1\n"
    season.bring(PAST + first)
    season.bring(PAST.replace("01-15", "01-22").replace("01-08", "01-15") + first)
    assert days_of(season) == ["01-01", "01-15", "01-22"]


def test_a_date_that_was_corrected_here_survives_a_correction_in_the_sheet(season):
    season.bring(PAST)
    season.do(f"nights/{season.items('nights')[0]['id']}", date="2026-01-09")
    assert season.bring(PAST.replace("Birch,2", "Birch,3"))["nights_replaced"] == 1
    assert days_of(season) == ["01-09", "01-15"]


def test_a_sheet_that_drops_its_oldest_night_loses_none(season):
    season.bring(PAST)
    assert "much the same" in season.bring(PAST.replace("01-08", "01-22"))["warnings"][0]
    assert days_of(season) == ["01-08", "01-15", "01-22"]


def test_removing_an_import_forgets_no_erasure(season, api):
    batch = season.bring(PAST)["id"]
    api.post(f"/players/{season.line('Cleo Corvo')['player_id']}/erase")
    season.do(f"imports/{batch}/delete")
    season.bring(PAST)
    assert "Cleo Corvo" not in names()


def test_a_corrected_night_keeps_an_erased_player_s_result_from_their_namesake(season, api):
    season.bring(PAST)
    cleo = season.line("Cleo Corvo")["player_id"]
    api.post(f"/players/{cleo}/erase")
    api.post("/players", {"name": "Cleo Corvo"})
    season.bring(PAST.replace("Corvo,5", "Corvo,4"))
    assert set(season.points) == {"Ada Ashby", "Bram Birch", f"Erased player {cleo}"}


def test_a_tiny_field_in_the_same_order_on_another_day_is_a_new_night_with_a_warning(season):
    text = "Date,Player,Place\n{0},Ada,1\n{0},Bram,2"
    season.bring(text.format("2026-01-08"))
    answer = season.bring(text.format("2026-01-15"))
    assert answer["nights_added"] == 1
    assert "same results as the night of 2026-01-08" in answer["warnings"][0]


def test_the_api_takes_choices_and_warns_of_what_it_left_out(season):
    text = "Player,Red Lion,Week 2,Grand Total\nAda,10,6,16\nBram,6,10,16"
    answer = season.bring(text, column=["B:night_points"], skip=[3])
    assert answer["warnings"] == ["These columns were left out: “Grand Total”."]
    assert season.points == {"Ada": 16}


def test_a_download_suits_excel_where_the_decimal_mark_is_a_comma(season, api):
    season.bring("Player,Week 1\nAda,7.5")
    api.post("/leagues/thursday-league", {"locale": "de_DE"})
    download = api.send("GET", f"{season.path}/standings.csv").content
    assert download.decode("utf-8-sig").splitlines()[1] == "1;Ada;7,5;1;0;0;0;0;7,5"
    fresh = season.create(api)
    fresh.bring(download)
    assert fresh.points == {"Ada": 7.5}
