import tomllib
from random import Random

import pytest
from pokerkit import HandHistory

from engine import history
from engine.phh import files, writing
from engine.phh.replay import replay
from engine.refusal import Invalid
from engine.visibility import open_view, public_view
from tests.engine.felt import BOARD, play
from tests.support import SHARED_DATA

DEALT = "d dh p1 AsAh, d dh p2 KsKh, d dh p3 QsQh"


def phh(actions=DEALT, **changes):
    fields = {
        "variant": "NT",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [100, 200, 0],
        "min_bet": 200,
        "starting_stacks": [5000, 5000, 5000],
        "actions": actions.split(", ") if isinstance(actions, str) else actions,
    } | changes
    return writing.dumps({name: value for name, value in fields.items() if value is not None})


def lines(text):
    data = text if isinstance(text, bytes) else text.encode()
    return [replay(record).as_json() for record in files.records(data)]


def line(*actions, **changes):
    (only,) = lines(phh(*actions, **changes))
    return only


def pending(*actions, **changes):
    return tuple(line(*actions, **changes)["next"].values())


@pytest.mark.skipif(not SHARED_DATA.is_dir(), reason="the reference files are not present")
def test_every_real_hand_replays_to_its_recorded_stacks_and_round_trips():
    count = 0
    for path in SHARED_DATA.glob("hands/*.phhs"):
        for record in files.records(path.read_bytes()):
            played = replay(record)
            assert played.as_json() == {"stacks": record.fields["finishing_stacks"], "next": None}
            count += 1
            if count % 10 == 0:
                written = writing.fields_of(open_view(played.hand))
                assert replay(files.Record("1", written)).as_json() == played.as_json()
    assert count == 5_287


class TestReading:
    def test_a_pending_decision(self):
        assert line(f"{DEALT}, p3 cbr 600") == {
            "stacks": [4900, 4800, 4400],
            "next": {"player": 1, "call": 500, "min_raise_to": 1000, "max_raise_to": 5000},
        }

    def test_a_full_raise_out_of_reach_and_raising_closed(self):
        assert pending(f"{DEALT}, p3 cbr 4000") == (1, 3900, 5000, 5000)
        assert pending(f"{DEALT}, p3 cbr 5000") == (1, 4900, None, None)

    @pytest.mark.parametrize("actions", [[], "d dh p1 AsAh", f"{DEALT}, p3 cc, p1 cc, p2 cc"])
    def test_nothing_is_pending_while_cards_are_due(self, actions):
        assert line(actions)["next"] is None

    def test_the_deal_may_be_left_out(self):
        assert pending("p3 f") == (1, 100, 400, 5000)

    def test_heads_up_the_arrays_are_reversed(self):
        heads_up = {"blinds_or_straddles": [100, 200], "starting_stacks": [5000, 5000]}
        assert line("d dh p1 ????, d dh p2 ????", antes=[0, 200], **heads_up) == {
            "stacks": [4600, 4900],
            "next": {"player": 2, "call": 100, "min_raise_to": 400, "max_raise_to": 5000},
        }

    @pytest.mark.parametrize("trimming", [True, False])
    @pytest.mark.parametrize(("antes", "wins"), [([0, 200, 0], 350), ([200] * 3, 150)])
    def test_the_antes_say_what_kind_they_are(self, antes, wins, trimming):
        actions = f"d dh p1 QsQh, d dh p2 KsKh, d dh p3 AsAh, {'p3 cc, ' * (wins == 350)}p1 f"
        short = {"starting_stacks": [5000, 5000, 50], "ante_trimming_status": trimming}
        assert line(f"{actions}, {BOARD}", antes=antes, **short)["stacks"][2] == wins

    def test_a_lone_blind_is_the_big_blind_and_the_dead_one_is_taken_as_half(self):
        assert pending(variant="PT", blinds_or_straddles=[200, 0, 0]) == (2, 200, 400, 700)
        assert pending(variant="PT", blinds_or_straddles=[0, 200, 0]) == (3, 200, 400, 700)

    def test_a_third_blind_is_a_straddle(self):
        assert pending(blinds_or_straddles=[100, 200, 400]) == (1, 300, 800, 5000)

    def test_house_settings(self):
        limit = {"variant": "FT", "small_bet": 200, "big_bet": 400}
        capped = f"{DEALT}, p3 cbr 400, p1 cbr 600, p2 cbr 800"
        assert pending(capped, **limit) == (3, 400, None, None)
        assert pending(capped, **limit, _bet_cap=5) == (3, 400, 1000, 1000)
        split = f"d dh p2 AsKh, d dh p3 AhKs, p3 cbr 5000, p1 f, p2 cc, {BOARD}"
        assert line(split, _smallest_chip=100)["stacks"] == [4900, 5100, 5000]

    @pytest.mark.parametrize(
        "ending",
        [
            f"p3 sm QsQh, p1 sm -, p2 sm KhKs, {BOARD}",
            f"{BOARD}, p2 sm KsKh, p3 sm QsQh, p1 sm AsAh",
            "d db 2c7d8h, p2 sm KsKh, d db Js, p1 sm ????, d db 3s",
            "d db 2c7d8hJs3s",
            f", # a cooler,   {BOARD} # and it holds",
        ],
    )
    def test_showing_is_in_any_order_or_left_out(self, ending):
        assert line(f"{DEALT}, p3 cbr 5000, p1 cc, p2 cc, {ending}")["stacks"] == [15000, 0, 0]

    @pytest.mark.parametrize("idle", ["", "p2 cc, ", "p2 cbr 400, "])
    def test_a_turn_with_nobody_to_bet_against_may_be_written_or_not(self, idle):
        short = {"starting_stacks": [5000, 5000, 150]}
        assert line(f"{DEALT}, p3 cc, p1 f, {idle}{BOARD}", **short)["stacks"] == [4900, 5250, 0]

    @pytest.mark.parametrize(
        ("showing", "stacks"),
        [
            ("p2 sm KhQh, p1 sm ????", [3200, 6800]),
            ("p1 sm As??, p2 sm KhQh", [3200, 6800]),
            ("p2 sm ????, p1 sm 4c5c", [4800, 5200]),
            ("p2 sm KhQh", [3200, 5200]),  # it stops before p1 has shown or mucked
            ("p2 sm ????, p1 sm ????", None),
        ],
    )
    def test_a_hand_that_is_shown_beats_one_that_is_not(self, showing, stacks):
        played = (
            "d dh p1 ????, d dh p2 ????, p2 cbr 300, p1 cc, d db Kd8s3h, p1 cc, p2 cc, d db 2c, "
            f"p1 cc, p2 cc, d db 9d, p1 cc, p2 cbr 500, p1 cc, {showing}"
        )
        heads_up = {"antes": [0, 0], "blinds_or_straddles": [50, 100], "min_bet": 100}
        undecided = {"error": "the cards given do not decide the showdown, so a pot has no winner"}
        assert line(played, starting_stacks=[4000, 6000], **heads_up) == (
            {"stacks": stacks, "next": None} if stacks else undecided
        )

    def test_an_all_in_player_wins_no_side_pot_when_both_others_fold(self):
        played = f"{DEALT}, p3 cbr 700, p1 cc, p2 cc, d db 2c5d9h, p2 f, p3 f"
        assert line(played, starting_stacks=[200, 3000, 3000])["stacks"] == [600, 2300, 3300]

    def test_amounts_may_be_written_as_whole_floats(self):
        assert pending(f"{DEALT}, p3 cbr 600.0", min_bet=200.0)[1] == 500

    def test_a_misstated_ending_gives_the_true_stacks_too(self):
        assert line(f"{DEALT}, p3 f, p1 f", finishing_stacks=[5000] * 3) == {
            "stacks": [4900, 5100, 5000],
            "next": None,
            "error": "finishing_stacks says [5000, 5000, 5000], "
            "but the hand ends with [4900, 5100, 5000]",
        }

    def test_an_illegal_action_is_named_by_its_number(self):
        error = "action 5 (p1 cbr 250): the minimum raise is to 400"
        assert line(f"{DEALT}, p3 cc, p1 cbr 250") == {"error": error}

    @pytest.mark.parametrize(
        ("actions", "cause"),
        [
            (
                "d dh p1 AsAh, d dh p2 KsAs",
                "action 2 (d dh p2 KsAs): there is a duplicate card: As",
            ),
            (f"{DEALT}, p3 cc, p1 f, p2 cc, d db Ah2c3c", "Ah appears twice"),
            ("d dh p1 AsAh, d dh p1 KsKh", "action 2 (d dh p1 KsKh): that player has already"),
            ("d dh p1 AsAhKsKh", "two hole cards"),
            ("d dh p1 AsXx", "“Xx” is not a card"),
            ("d dh p1 As Ah", "with no spaces"),
            ("d dh p4 AsAh", "seat 4 is not in this hand"),
            ("p0 f", "written as p1"),
            ("p3 sd", "not a Hold'em action"),
            ("p3 cbr 1,000", "whole number"),
            ("p3 cbr 400.5", "whole number"),
            ("p3 cbr -400", "whole number"),
            ("p3 cbr " + "9" * 5000, "999…): the amount"),
            (f"{DEALT}, p3 cbr 5000, p1 cc, p2 f, p1 sm 2c2d", "not the cards that seat 1 holds"),
            ("p3 f, p1 f, d db 2c3c4c", "the hand is over"),
        ],
        ids=lambda value: value[:30],
    )
    def test_a_bad_action(self, actions, cause):
        assert cause in line(actions)["error"]

    @pytest.mark.parametrize(
        ("changes", "cause"),
        [
            ({"variant": "PO"}, "the variant 'PO' is not supported"),
            ({"variant": None}, "the field variant is missing"),
            ({"variant": ["NT"]}, "variant must be a single value"),
            ({"variant": "FT"}, "the field small_bet is missing"),
            ({"min_bet": 0}, "min_bet must be at least 1"),
            ({"min_bet": True}, "min_bet has True"),
            ({"_bet_cap": "four"}, "_bet_cap has 'four'"),
            ({"_ante_first": 1}, "true or false"),
            ({"antes": [0, 0]}, "antes has 2 amounts, but there are 3 players"),
            ({"antes": 0}, "antes must be a list"),
            ({"antes": [1, 2, 3]}, "the same for every player"),
            ({"blinds_or_straddles": [0, 0, 0]}, "no big blind"),
            ({"blinds_or_straddles": [200, 100, 0]}, "small blind before the big"),
            ({"starting_stacks": [5000]}, "2 to 10 players, not 1"),
            ({"starting_stacks": [1.5, 2, 3]}, "starting_stacks has 1.5"),
            ({"starting_stacks": [float("inf"), 2, 3]}, "starting_stacks has inf"),
            ({"starting_stacks": [-1, 2, 3]}, "starting_stacks has -1"),
            ({"starting_stacks": [10**30, 2, 3]}, "too large"),
            ({"starting_stacks": [5, 0, 3]}, "seat 2 has no chips"),
            ({"actions": [1]}, "list of strings"),
            ({"finishing_stacks": [1]}, "finishing_stacks has 1 amounts"),
        ],
    )
    def test_a_bad_field(self, changes, cause):
        assert cause in line(**changes)["error"]


class TestFiles:
    GOOD = phh(f"{DEALT}, p3 f, p1 f", players=["Zoë", "Bram", "Cleo"])
    OVER = {"stacks": [4900, 5100, 5000], "next": None}

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
    @pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
    def test_however_it_was_saved(self, encoding, ending):
        text = f"# Friday\n\n[1]\n{self.GOOD}\n  [ 'two' ] # more\n{self.GOOD}"
        assert lines(text.replace("\n", ending).encode(encoding)) == [self.OVER] * 2

    def test_files_joined_end_to_end(self):
        assert lines(f"[1]\n{self.GOOD}".encode("utf-8-sig") * 3) == [self.OVER] * 3

    @pytest.mark.parametrize(
        "broken", ['actions = ["p3 f"', "min_bet = = 2", 'x = """', "x = " + "[" * 5000]
    )
    def test_broken_toml_spoils_only_its_own_hand(self, broken):
        first, bad, last = lines(f"[1]\n{self.GOOD}[2]\n{broken}\n[3]\n{self.GOOD}")
        assert first == last == self.OVER
        assert bad["error"].startswith("this is not valid TOML")

    def test_spaces_pasted_from_a_web_page(self):
        assert lines(phh().replace(" ", "\xa0")) == lines(phh())

    def test_a_stray_word_is_explained_in_the_parser_s_own_words(self):
        (only,) = lines(phh() + "hand = 1 2\n")
        assert "expected newline or end of document after a statement (at line 7" in only["error"]

    def test_the_line_is_counted_from_the_top_of_the_file(self):
        assert "at line 10," in lines(f"[1]\n{self.GOOD}[2]\nmin_bet = = 2\n")[1]["error"]

    @pytest.mark.parametrize(
        "extra", ['_note = """\n[2]\n"""', "_x = [\n[2]\n]", "[1._own]\nx = 1"]
    )
    def test_what_only_looks_like_a_heading(self, extra):
        assert lines(f"[1]\n{self.GOOD}{extra}\n[2]\n{self.GOOD}") == [self.OVER] * 2

    def test_a_single_hand_may_have_tables_of_its_own(self):
        assert lines(f"{self.GOOD}[_venue]\nname = 'The Crown'\n") == [self.OVER]

    @pytest.mark.parametrize(
        ("data", "cause"),
        [(b"", "no hand"), (b"# nothing\n", "no hand"), (b"\x89PNG\r\n\x1a\n\0\0", "not a text")],
    )
    def test_a_file_with_nothing_to_replay(self, data, cause):
        with pytest.raises(Invalid, match=cause):
            lines(data)

    def test_no_damage_to_a_file_is_a_crash(self):
        rng = Random(3)
        text = f"[1]\n{phh(f'{DEALT}, p3 cbr 600, p1 cc, p2 cbr 5000, p3 cc, p1 f, {BOARD}')}"
        scraps = [
            "",
            "0",
            "-",
            "[",
            "]",
            '"',
            "p2",
            "??",
            "\n",
            "1e999",
            "0x" + "f" * 5000,
            "{}",
            ".",
        ]
        errors = 0
        for _ in range(3_000):
            place = rng.randrange(len(text))
            damaged = text[:place] + rng.choice(scraps) + text[place + rng.randrange(5) :]
            errors += any("error" in each for each in lines(damaged))
        assert 2_000 < errors < 3_000


class TestWriting:
    def hand(self):
        actions = f"p3 cbr 1000, p1 cc, p2 f, {BOARD}"
        return play("100/200", [1000, 5000, 5000], actions, "AsAh 9c4d KsKh", bb_ante=200)

    def test_another_program_reads_it(self):
        text = "".join(writing.dump_many([writing.fields_of(open_view(self.hand()))] * 2))
        endings = [list(each)[-1].stacks for each in HandHistory.loads_all(text)]
        assert endings == [[2400, 4600, 4000]] * 2

    def test_names_stay_text(self):
        names = {1: 'Ada "]\n[2]\nvariant', 2: "Zoë \\ 🂡", 3: "\x1b[2J"}
        text = writing.dumps(writing.fields_of(public_view(self.hand()), names, event="A\nB"))
        assert tomllib.loads(text)["players"] == list(names.values())
        assert len(lines(text)) == 1

    def test_the_text_history(self):
        names = {1: "Ada", 2: "Bram\nBirch", 3: "Cleo"}
        assert history.text(public_view(self.hand()), names, "Hand 7") == (
            "Hand 7\n"
            "No-limit Hold'em, blinds 100/200, big blind ante 200\n"
            "Seat 1: Ada (SB), 1,000 [As Ah]\n"
            "Seat 2: Bram Birch (BB), 5,000\n"
            "Seat 3: Cleo (BTN), 5,000 [Ks Kh]\n"
            "\n"
            "Pre-flop\n"
            "  Ada posts the small blind, 100\n"
            "  Bram Birch posts the big blind, 200\n"
            "  Bram Birch antes 200\n"
            "  Cleo raises to 1,000\n"
            "  Ada calls 900 and is all-in\n"
            "  Bram Birch folds\n"
            "  Ada shows [As Ah]\n"
            "  Cleo shows [Ks Kh]\n"
            "\n"
            "Flop [2c 7d 8h]\n"
            "\n"
            "Turn [2c 7d 8h Js]\n"
            "\n"
            "River [2c 7d 8h Js 3s]\n"
            "\n"
            "Result\n"
            "  Ada wins the pot, 2,400, with a pair of aces\n"
        )
