"""The steps that every command shares: role, lock, idempotency, log, version and publishing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Concatenate, Generic, ParamSpec, cast, get_type_hints

from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actors import SYSTEM
from accounts.callers import Caller
from accounts.models import Role
from common import transactions
from engine.refusal import Refused
from tables import time_and_random
from tournaments.log import expected_amounts
from tournaments.log.body import Body
from tournaments.log.facts import Fact, fact_of
from tournaments.log.publishing import LISTED_BY, publish_state, tell_the_lobby
from tournaments.log.run import Run
from tournaments.log.sentences import describe
from tournaments.models import Event
from tournaments.state import lookups, wakeups
from tournaments.state.live_tables import broadcast

COUNTERS = ("last_sequence", "last_receipt", "money_moved", "chips_moved")  # `record` keeps them

Arguments = ParamSpec("Arguments")
Answer = dict[str, Any]
# Work returns what it did, or the event if it had to record that itself.
Work = Callable[Concatenate[Run, Arguments], Fact | Event]


@dataclass
class Pipeline:
    """The features' steps around every command. `tournaments/pipeline.py` lists them."""

    before: Sequence[Callable[[Run], None]] = ()
    after: Sequence[Callable[[Run, Event], None]] = ()
    before_commit: Sequence[Callable[[Run], None]] = ()

    def begin(self, run: Run) -> None:
        for step in self.before:
            step(run)

    def follow(self, run: Run, event: Event) -> None:
        for step in self.after:
            step(run, event)

    def finish(self, run: Run) -> None:
        for step in self.before_commit:
            step(run)


PIPELINE = Pipeline()


@dataclass(eq=False)
class Command(Generic[Arguments]):
    """Called with a caller and a tournament's slug in place of the work's `run`."""

    work: Work[Arguments]
    roles: tuple[Role, ...]
    after_finish: bool
    creates: bool
    in_api: bool

    @cached_property
    def body(self) -> type[Body]:
        """The class of the work's `body` parameter. One that takes none still accepts a reason."""
        return cast(type[Body], get_type_hints(self.work).get("body", Body))

    def __call__(
        self, caller: Caller, slug: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        if args and isinstance(args[0], Body):
            caller = args[0].sign(caller)

        def perform() -> Answer:
            run = self._begin(caller, slug)
            try:
                event = self.within(run, *args, **kwargs)
                expected_amounts.check(run, caller.expected_minor)
                return conclude(run, event)
            finally:
                run.progress.end()

        caller.actor.require(*self.roles, scope=slug)
        with transactions.refusing_when_busy():
            return caller.once(perform)

    def send(self: "Command[Any]", caller: Caller, slug: str, body: Body) -> Answer:
        """Give the command as a route or a form does, with a body even if the work takes none."""
        return self(body.sign(caller), slug) if self.body is Body else self(caller, slug, body)

    def dry_run(
        self, caller: Caller, slug: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """The answer that the command would give, with nothing kept and nothing published."""
        with transactions.refusing_when_busy(), transaction.atomic():
            answer = self(Caller(caller.actor), slug, *args, **kwargs)
            transaction.set_rollback(True)
        return answer

    def within(self, run: Run, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Event:
        """As one step of another command."""
        done = self.work(run, *args, **kwargs)
        return run.record(done) if isinstance(done, Fact) else done

    def _begin(self, caller: Caller, slug: str) -> Run:
        run = Run(lookups.lock(slug), caller)
        PIPELINE.begin(run)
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
    """Declare a command for these roles. A director may give any.

    The API serves it at `/tournaments/SLUG/ADDRESS`, answering 201 if it `creates` something,
    and pages post to it with `{% gives "ADDRESS" %}`. With no address, only Python can call it.
    """

    def declare(work: Work[Arguments]) -> Command[Arguments]:
        declared = Command(work, roles, after_finish, creates, in_api)
        if address and COMMANDS.setdefault(address, declared) is not declared:
            raise ImproperlyConfigured(f"Two commands have the address {address}.")
        return declared

    return declare


def conclude(run: Run, event: Event) -> Answer:
    PIPELINE.follow(run, event)
    state = _commit(run)
    # Level changes that were merely overdue are not this command's doing.
    own = [each for each in run.events if each.role or each.caused_by_id]
    said = dict(zip(own, describe(run.tournament, own), strict=True))
    message = said.pop(event, "")
    extras = {"event_id": event.pk, "message": message, "also": list(said.values())}
    return state | extras | fact_of(event).answer(run)


def keep_time(slug: str) -> bool:
    """The worker's frame: log whatever is overdue. Says whether anything changed."""
    return run_as_system(slug, lambda run: None)


def run_as_system(slug: str, work: Callable[[Run], None], caller: Caller | None = None) -> bool:
    """The frame for what play itself brings about. The work records its own events, if any."""
    with transactions.refusing_when_busy(), transaction.atomic():
        run = Run(lookups.lock(slug), caller or Caller(SYSTEM))
        PIPELINE.begin(run)
        overdue = len(run.events)
        work(run)
        if run.events[overdue:]:
            PIPELINE.follow(run, run.events[-1])
        if changed := bool(run.events or run.tables or run.touched or run.clock_changed):
            _commit(run)
    return changed


def _commit(run: Run) -> dict[str, Any]:
    PIPELINE.finish(run)
    tournament = run.tournament
    counters = {name: getattr(tournament, name) for name in COUNTERS}
    run.save_tournament(version=tournament.version + 1, **counters)
    run.progress.step(_("Telling the screens"))
    state = publish_state(run)
    if tournament.version == 1 or any(thing.startswith(LISTED_BY) for thing in run.touched):
        time_and_random.after_commit(tell_the_lobby)  # its cards follow the rest themselves
    if run.clock_changed:
        time_and_random.after_commit(lambda: wakeups.schedule(run.flight))
    broadcast.announce(tournament, run.tables, run.now)
    if run.room.dealt:
        time_and_random.after_commit(lambda: wakeups.wake_idle_tables(run.flight))
    return state
