import pytest

from tournaments.state import progress


@pytest.fixture
def seen(monkeypatch, api):
    """What another request would be told after each step of a command."""
    stages, step = [], progress.Progress.step

    def watched(self, doing):
        step(self, doing)
        stages.append(api.get("/tournaments/friday/progress"))

    monkeypatch.setattr(progress, "MANY", 10)
    monkeypatch.setattr(progress.Progress, "step", watched)
    return stages


def steps(seen):
    told = [(each["step"], each["steps"]) for each in seen if each["doing"]]
    seen.clear()
    return told


def test_a_big_import_and_a_big_draw_say_how_far_they_have_got(night, seen):
    game = night(10, draw=False)
    assert steps(seen) == [(n, 6) for n in range(1, 7)]
    for action in ("draw", "seating/redraw"):
        game.do(action)
        assert steps(seen) == [(1, 3), (2, 3), (3, 3)]
    assert game.get("progress") == {"doing": None, "step": 0, "steps": 0}


def test_a_small_one_says_nothing(night, seen):
    night(9)
    assert steps(seen) == []


def test_a_refused_import_leaves_nothing_under_way(night, seen):
    game = night(max_players=5)
    roster = "\n".join(["name", *(f"Guest {letter}" for letter in "ABCDEFGHIJ")]).encode()
    game.api.post(f"{game.path}/entries/import", roster, 409)
    assert steps(seen)
    assert game.get("progress")["doing"] is None
