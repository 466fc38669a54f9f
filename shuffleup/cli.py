"""The `shuffleup` console script: Django's command line, with our subcommands."""

import atexit
import gc
import io
import os
import shutil
import sys
import tempfile
from importlib.metadata import version

USAGE = """\
usage: shuffleup COMMAND [options]

  serve [--port P] [--open] [--demo]     run the app
  worker                                 run the Celery worker and beat beside Redis
  token NAME                             print an API token for director NAME
  verify                                 check that seats, chips and money add up
  backup FILE                            write the whole installation to a file
  restore FILE [--replace]               bring it back, on SQLite or PostgreSQL
  replay FILE... [--json | --history]    play PHH hands through the engine
  simulate --players N --seed S          have bots play a whole dealt tournament
  changepassword NAME                    set an account's password

`shuffleup COMMAND --help` explains one. `shuffleup help` lists Django's commands too."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows code page may lack a letter in the name of a folder or a player.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if arguments == ["--version"]:
        print(version("shuffleup"))
        return
    if arguments[0] == "replay":
        from shuffleup import replay

        sys.exit(replay.main(arguments[1:]))
    if arguments[0] == "simulate" or (arguments[0] == "serve" and "--demo" in arguments):
        use_scratch_data()
    _run_django(arguments)


def _run_django(arguments: list[str]) -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    gc.set_threshold(50_000, 20, 100)  # the defaults collect hundreds of times during start-up
    os.environ["DJANGO_SETTINGS_MODULE"] = "shuffleup.settings"
    os.environ["PGAPPNAME"] = f"shuffleup {arguments[0]}"  # a restore looks for running servers
    try:
        import shuffleup.settings  # noqa: F401 - Django would hide a bad setting's message
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(["shuffleup", *arguments])


def use_scratch_data() -> None:
    """Keep this process away from real data. Must run before the settings are read."""
    folder = tempfile.mkdtemp(prefix="shuffleup-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ["SHUFFLEUP_DATA"] = folder
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)
