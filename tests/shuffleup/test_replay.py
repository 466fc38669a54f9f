import json
import os
import subprocess
import sys

import pytest

from engine.phh.files import MAX_BYTES
from tests.engine.test_phh import DEALT, phh
from tests.support import ROOT

WALK = phh(f"{DEALT}, p3 f, p1 f", finishing_stacks=[4900, 5100, 5000])
COMMAND = [sys.executable, str(ROOT / "manage.py"), "replay"]


@pytest.fixture
def replay(tmp_path):
    def run(*arguments, text=None, variables=(), **options):
        if text is not None:
            (tmp_path / "hands.phhs").write_text(text, "utf-8")
        unusable = {"SHUFFLEUP_DATA": str(tmp_path / "data"), "DATABASE_URL": "unusable"}
        done = subprocess.run(
            [*COMMAND, *arguments],
            cwd=tmp_path,
            env=os.environ | unusable | dict(variables),
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        assert "Traceback" not in done.stderr
        assert not (tmp_path / "data").exists()
        return done

    return run


def test_json_is_one_line_a_hand_and_needs_no_database(replay):
    done = replay("hands.phhs", "--json", "hands.phhs", text=WALK)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == '{"stacks": [4900, 5100, 5000], "next": null}\n' * 2


def test_a_bad_hand_is_named_and_does_not_stop_the_later_ones(replay):
    text = f"[7]\n{phh(variant='PO')}[8]\n{WALK}"
    done = replay("--json", "hands.phhs", text=text)
    assert done.returncode == 1
    assert [list(json.loads(line)) for line in done.stdout.splitlines()] == [
        ["error"],
        ["stacks", "next"],
    ]
    assert done.stderr.startswith("hands.phhs, hand 7: the variant 'PO' is not supported")
    assert replay("hands.phhs").stdout == "hands.phhs: 2 hands replayed, 1 with an error\n"


def test_wrong_finishing_stacks_fail(replay):
    assert replay("hands.phhs", text=WALK.replace("5100", "5101")).returncode == 1


def test_a_history_from_a_pipe_keeps_a_files_words_off_the_controls(replay):
    text = phh(f"{DEALT}, p3 f, p1 f", players=["Zoë", "\x1b[2JBram", "Cleo"])
    done = replay("--history", "-", input=text, variables={"PYTHONIOENCODING": "utf-8"})
    assert "  Zoë folds\n" in done.stdout
    assert "?[2JBram wins the pot, 200" in done.stdout
    plain = replay("--history", "-", input=text, variables={"PYTHONIOENCODING": "ascii"})
    assert "  Zo? folds\n" in plain.stdout


def test_files_that_cannot_be_read_do_not_stop_the_others(replay, tmp_path):
    with (tmp_path / "huge.phhs").open("wb") as huge:
        huge.truncate(MAX_BYTES + 1)
    done = replay("gone.phh", ".", "huge.phhs", "hands.phhs", text=WALK)
    assert done.returncode == 1
    gone, folder, huge = done.stderr.splitlines()
    assert gone == "gone.phh: the file cannot be read: no such file or directory"
    assert folder.startswith(".: the file cannot be read")
    assert "the limit is 100 MB" in huge
    assert done.stdout == "hands.phhs: 1 hand replayed, no errors\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_long_file_shows_progress_on_a_terminal(tmp_path):
    import termios

    path = tmp_path / "long.phhs"
    path.write_text(f"[1]\n{WALK}" * 500)
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 200))
    # With no delay before the bar, so that the test does not depend on the machine's speed.
    script = "import sys, shuffleup.replay as r; r.SECONDS_BEFORE_THE_BAR = 0; r.main(sys.argv[1:])"
    subprocess.run([sys.executable, "-c", script, path], stderr=terminal, check=True, cwd=ROOT)
    assert b"long.phhs:   0%|" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
