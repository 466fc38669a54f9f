import re
import tomllib

import pytest

from tests.support.servers import Installation


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 9, 45, 300])
def test_a_seeded_tournament_is_played_to_a_winner_and_its_hands_replay(tmp_path, players):
    with Installation(tmp_path, DATABASE_URL="unusable", REDIS_URL="unusable") as laptop:
        done = laptop.run(
            "simulate", "--players", str(players), "--seed", "5", "--hands", "all.phhs", seconds=900
        )
        assert done.returncode == 0, done.stderr
        assert laptop.run("replay", "all.phhs").returncode == 0
    assert not (tmp_path / "data").exists()
    text = (tmp_path / "all.phhs").read_text()
    hands = list(tomllib.loads(text).values())
    played, checks = map(int, re.findall(r"(\d+) (?:hands played|checks)", done.stdout))
    assert (played, "??" in text) == (len(hands), False)
    assert checks >= (played if players < 300 else 300 // 9)
    assert max(hands[-1]["finishing_stacks"]) == players * 20_000
    assert sum(hand["finishing_stacks"].count(0) for hand in hands) == players - 1


def test_a_seed_plays_the_same_hands_again(laptop):
    for name in ("one", "other"):
        laptop.run("simulate", "--players", "2", "--seed", "8", "--hands", name)
    assert (laptop.folder / "one").read_text() == (laptop.folder / "other").read_text() != ""


def test_bad_options_are_explained(laptop):
    assert "from 2 to 10,000" in laptop.run("simulate", "--players", "1").stderr
    assert "Cannot write" in laptop.run("simulate", "--hands", "no/such/folder").stderr
