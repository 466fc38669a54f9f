"""Declaring commands with `@command`, and running them.

Every change to a tournament is a command. The function under `@command` does only the command's own
work. The runner does the rest, in this order:

1. Check the caller's role, and open a transaction. `Caller.once` undoes it all for a retry.
2. Lock the tournament and run the pipeline's `before` steps.
3. Call the function, log the fact that it returns, and check the amount that the caller expected.
4. Run the pipeline's `after` and `before_commit` steps, and raise the tournament's version.
5. After the commit, publish the new state and schedule the next wake-ups.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Concatenate, Generic, ParamSpec, cast, get_type_hints

from django.core.exceptions import ImproperlyConfigured
from django.db import transaction

from accounts.actors import SYSTEM
from accounts.callers import Caller
from accounts.models import Role
from common import bulk, transactions
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import numbers_as_in
from tables import time_and_random
from tournaments.log import expected_amounts
from tournaments.log.body import Body
from tournaments.log.facts import Fact, fact_of
from tournaments.log.publishing import LOBBY_KEY_PREFIXES, publish_lobby, publish_state
from tournaments.log.run import Run
from tournaments.log.sentences import describe
from tournaments.models import Event, Tournament
from tournaments.state import lookups, wakeups
from tournaments.state.live_tables import broadcast

# Tournament columns that a command updates in memory. They are saved once, before the commit.
COUNTERS = (
    "version",
    "last_sequence",
    "last_receipt",
    "money_moved",
    "chips_moved",
    "entry_count",
    "players_left",
)

Arguments = ParamSpec("Arguments")
Answer = dict[str, Any]
# The function under `@command`. It returns a fact, or the event if it called `run.record` itself.
Work = Callable[Concatenate[Run, Arguments], Fact | Event]


@dataclass
class Pipeline:
    """The steps that features run around every command. `tournaments/pipeline.py` fills it in."""

    before: Sequence[Callable[[Run], None]] = ()
    after: Sequence[Callable[[Run, Event], None]] = ()
    before_commit: Sequence[Callable[[Run], None]] = ()

    def run_before(self, run: Run) -> None:
        for step in self.before:
            step(run)

    def run_after(self, run: Run, event: Event) -> None:
        for step in self.after:
            step(run, event)

    def run_before_commit(self, run: Run) -> None:
        for step in self.before_commit:
            step(run)


PIPELINE = Pipeline()


@dataclass(eq=False)
class Command(Generic[Arguments]):
    """What `@command` turns a function into.

    A function declared as `move_player(run, body)` is called as `move_player(caller, slug, body)`.
    """

    work: Work[Arguments]
    roles: tuple[Role, ...]
    after_finish: bool
    creates: bool
    in_api: bool

    @cached_property
    def body(self) -> type[Body]:
        """The class of the function's `body` parameter, or plain `Body` if it has none."""
        return cast(type[Body], get_type_hints(self.work).get("body", Body))

    def __call__(
        self, caller: Caller, slug: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        if args and isinstance(args[0], Body):
            caller = args[0].amend_caller(caller)

        def perform() -> Answer:
            run = self._begin(caller, slug)
            try:
                with numbers_as_in(run.tournament.locale):
                    event = self.as_step(run, *args, **kwargs)
                    expected_amounts.check(run, caller.expected_minor)
                    return finish_command(run, event)
            finally:
                run.progress.end()

        caller.actor.require(*self.roles, scope=slug)
        with transactions.refusing_when_busy():
            return caller.once(perform)

    def send(self: "Command[Any]", caller: Caller, slug: str, body: Body) -> Answer:
        """Run the command for a route or a form. They send a body even if it takes none."""
        return (
            self(body.amend_caller(caller), slug) if self.body is Body else self(caller, slug, body)
        )

    def dry_run(
        self, caller: Caller, slug: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Return the answer that the command would give, then roll back and publish nothing."""
        with transactions.refusing_when_busy(), transaction.atomic():
            answer = self(Caller(caller.actor), slug, *args, **kwargs)
            transaction.set_rollback(True)
        return answer

    def as_step(self, run: Run, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Event:
        """Do and log the work as a step of another command, without checking the caller's role."""
        result = self.work(run, *args, **kwargs)
        return run.record(result) if isinstance(result, Fact) else result

    def _begin(self, caller: Caller, slug: str) -> Run:
        run = Run(lookups.lock(slug), caller)
        PIPELINE.run_before(run)
        if run.tournament.finished_at and not self.after_finish:
            raise Refused(_("This tournament has finished. Undo what ended it to play on."))
        return run


COMMANDS: dict[str, Command[Any]] = {}  # by address


def command(
    address: str | None,
    *roles: Role,
    after_finish: bool = False,
    creates: bool = False,
    in_api: bool = True,
) -> Callable[[Work[Arguments]], Command[Arguments]]:
    """Declare a command that these roles may give. A director may give any command.

    The API serves it at `/tournaments/SLUG/ADDRESS`, answering 201 if it `creates` something,
    and pages post to it with `{% gives "ADDRESS" %}`. With no address, only Python can call it.
    With `in_api=False`, pages can post to it but no API route is made.

    Once the tournament has finished, the command is refused unless `after_finish` is set.
    """

    def declare(work: Work[Arguments]) -> Command[Arguments]:
        declared = Command(work, roles, after_finish, creates, in_api)
        if address and COMMANDS.setdefault(address, declared) is not declared:
            raise ImproperlyConfigured(f"Two commands have the address {address}.")
        return declared

    return declare


def finish_command(run: Run, event: Event) -> Answer:
    """Run the steps that follow a command's event, and build the command's answer.

    The answer is the tournament's public state, the event's sentence as `message`, the sentences of
    any other events as `also`, and whatever the fact adds.
    """
    PIPELINE.run_after(run, event)
    state = _save_and_publish(run)
    # Leave out overdue level changes, which were logged on the way but not caused by the command.
    events = [logged for logged in run.events if logged.role or logged.caused_by_id]
    sentences = dict(zip(events, describe(run.tournament, events, run.in_hand), strict=True))
    message = sentences.pop(event, "")
    extras = {"event_id": event.pk, "message": message, "also": list(sentences.values())}
    return state | extras | fact_of(event).answer(run)


def catch_up_clock(slug: str) -> bool:
    """Log any level change that is overdue. Return whether anything changed."""
    return run_as_system(slug, lambda run: None)


def run_as_system(slug: str, work: Callable[[Run], None], caller: Caller | None = None) -> bool:
    """Run work that no user asked for, such as a level change, under the usual lock and log.

    The work records its own events, if it has any. Return whether anything changed.
    """
    with transactions.refusing_when_busy(), transaction.atomic():
        run = Run(lookups.lock(slug), caller or Caller(SYSTEM))
        PIPELINE.run_before(run)
        overdue = len(run.events)
        work(run)
        if run.events[overdue:]:
            PIPELINE.run_after(run, run.events[-1])
        if changed := bool(run.events or run.tables or run.touched or run.clock_changed):
            _save_and_publish(run)
    return changed


def _save_and_publish(run: Run) -> dict[str, Any]:
    """Raise the version and queue what follows the commit. Return the new public state."""
    PIPELINE.run_before_commit(run)
    tournament = run.tournament
    tournament.version += 1
    bulk.update(Tournament, [tournament], COUNTERS)
    run.progress.step(_("Telling the screens"))
    state = publish_state(run)
    if tournament.version == 1 or any(key.startswith(LOBBY_KEY_PREFIXES) for key in run.touched):
        # Each card in the lobby follows other changes on its tournament's own socket.
        time_and_random.after_commit(publish_lobby)
    if run.clock_changed:
        time_and_random.after_commit(lambda: wakeups.schedule(run.flight))
    broadcast.publish_tables(tournament, run.tables, run.now)
    if run.room.dealt:
        time_and_random.after_commit(lambda: wakeups.wake_idle_tables(run.flight))
    return state
